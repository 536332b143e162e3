import type { ReactNode } from 'react';
import { act } from '../../state/bridge';
import { Button } from '../../ui/Button';
import { Address } from '../content/Address';

/** Not modal, or a view could hold the window by asking again and again. */
export function LinkRequest({
  url,
  onAnswer,
}: {
  url: string;
  onAnswer: (opened: boolean) => void;
}): ReactNode {
  const open = (): void => {
    act('app.openLink', { url });
    onAnswer(true);
  };
  return (
    <div
      role="dialog"
      aria-label="Open this link?"
      className="floating absolute inset-x-3 top-3 mx-auto flex max-h-[calc(100%-1.5rem)] max-w-lg flex-col gap-2 overflow-y-auto p-3 *:shrink-0"
    >
      <p className="font-medium">This view wants to open a link</p>
      <Address url={url} />
      <div className="flex justify-between">
        <Button small onClick={() => onAnswer(false)}>
          Cancel
        </Button>
        <Button small look="primary" onClick={open}>
          Open in browser
        </Button>
      </div>
    </div>
  );
}
