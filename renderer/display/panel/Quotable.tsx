import { Quote } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { setDraft, useDraft } from '../../state/draft';
import { closePanel } from '../../state/files';
import { showScreen } from '../../state/ui';
import { Button } from '../../ui/Button';

interface Props {
  name: string;
  /** With the share of the file that is above the top edge. */
  onScroll: (share: number) => void;
  children: ReactNode;
}

/** A file's body. A passage that is selected in it can be quoted in the composer. */
export function Quotable({ name, onScroll, children }: Props): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  const [passage, setPassage] = useState('');
  useEffect(() => {
    const look = (): void => {
      const selection = getSelection();
      const isInside = [selection?.anchorNode, selection?.focusNode].every((node) =>
        body.current?.contains(node ?? null),
      );
      setPassage(isInside ? String(selection).trim() : '');
    };
    document.addEventListener('selectionchange', look);
    return () => document.removeEventListener('selectionchange', look);
  }, []);
  const quote = (): void => {
    const quoted = `From ${name}:\n${passage.replace(/^/gm, '> ')}\n\n`;
    setDraft([useDraft.getState().text.trimEnd(), quoted].filter(Boolean).join('\n\n'));
    // In a narrow window, the panel hides the composer.
    if (matchMedia('(width < 64rem)').matches) closePanel();
    else showScreen('chat');
  };
  return (
    <>
      <div
        ref={body}
        role="group"
        aria-label={name}
        tabIndex={0}
        onScroll={({ currentTarget }) => onScroll(currentTarget.scrollTop / currentTarget.scrollHeight)}
        className="flex min-h-0 flex-1 flex-col overflow-y-auto -outline-offset-2"
      >
        {children}
      </div>
      {passage && (
        <Button
          icon={Quote}
          onMouseDown={(event) => event.preventDefault()}
          onClick={quote}
          className="bg-raised shadow-float absolute bottom-5 left-1/2 -translate-x-1/2"
        >
          Quote in the message
        </Button>
      )}
    </>
  );
}
