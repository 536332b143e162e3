import { X } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { questionsHere, useApp } from '../../state/app';
import { useUi } from '../../state/ui';
import { IconButton } from '../../ui/Button';
import { classes } from '../../ui/classes';
import type { PreviewBlock } from './kinds';
import { Preview } from './Preview';

function close(): void {
  useUi.setState(({ focusRequests }) => ({ enlarged: undefined, focusRequests: focusRequests + 1 }));
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.key !== 'Escape' || event.defaultPrevented) return;
  event.stopPropagation();
  close();
}

export default function PreviewPanel({ block }: { block: PreviewBlock }): ReactNode {
  // In a narrow window it lies over the chat, where it would hide a question.
  const asking = useApp((state) => questionsHere(state).length > 0);
  return (
    <aside
      aria-label="Larger view"
      onKeyDown={onKeyDown}
      className={classes(
        'bg-page max-lg:shadow-float z-10 flex w-[max(45vw,100vw-56rem)] shrink-0 flex-col border-l max-lg:absolute max-lg:inset-y-0 max-lg:right-0 max-lg:w-11/12',
        asking && 'max-lg:hidden',
      )}
    >
      <Preview
        key={block.kind + block.code}
        block={block}
        inSight
        isLarge
        action={<IconButton autoFocus label="Close the larger view" icon={X} onClick={close} />}
      />
    </aside>
  );
}
