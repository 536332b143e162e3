import { Component, type ReactNode } from 'react';
import { messageOf } from '#shared/base/failure';
import { truncate } from '#shared/text/format';
import { Button } from './Button';
import { Callout } from './Status';

interface BoundaryProps {
  /** Shown in place of what failed. `retry` renders that again. */
  fallback: (reason: string, retry: () => void) => ReactNode;
  children: ReactNode;
}

/** Catches rendering errors in its children, which would otherwise blank the whole window. */
export class Boundary extends Component<BoundaryProps, { reason?: string }> {
  override state: { reason?: string } = {};

  static getDerivedStateFromError(error: unknown): { reason: string } {
    return { reason: truncate(messageOf(error), 200) };
  }

  override render(): ReactNode {
    const { reason } = this.state;
    if (reason === undefined) return this.props.children;
    return this.props.fallback(reason, () => this.setState({ reason: undefined }));
  }
}

interface ContainedProps {
  /** As the subject of a sentence, such as "This message". */
  what: string;
  className?: string;
  /** Ways out, besides trying again. */
  actions?: ReactNode;
  children: ReactNode;
}

/** If its children fail to render, shows an error in their place, and the rest of the window goes on working. */
export function Contained({ what, className, actions, children }: ContainedProps): ReactNode {
  const fallback: BoundaryProps['fallback'] = (reason, retry) => (
    <div className={className}>
      <Callout
        tone="error"
        actions={
          <>
            <Button small className="bg-raised" onClick={retry}>
              Try again
            </Button>
            {actions}
          </>
        }
      >
        {what} could not be shown. <span className="text-muted">{reason}</span>
      </Callout>
    </div>
  );
  return <Boundary fallback={fallback}>{children}</Boundary>;
}
