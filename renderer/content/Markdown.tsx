import { Component, lazy, type ReactNode, Suspense } from 'react';

const load = (): Promise<typeof import('./MarkdownBlocks')> => import('./MarkdownBlocks');
const MarkdownBlocks = lazy(load);

// Not needed for the first paint, but wanted before the first reply.
requestIdleCallback(() => void load());

/** Markdown, or the plain text while the parser loads or if the text is too much for it. */
export class Markdown extends Component<{ text: string }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    const { text } = this.props;
    const plain = <p className="whitespace-pre-wrap">{text}</p>;
    return (
      <div className="markdown">
        {this.state.failed ? plain : <Suspense fallback={plain}>{<MarkdownBlocks text={text} />}</Suspense>}
      </div>
    );
  }
}
