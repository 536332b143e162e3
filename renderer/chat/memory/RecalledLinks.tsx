import { FileText, MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Recalled } from '#shared/chat/memory';
import { openChat } from '../../state/commands';
import { openOverlay } from '../../state/ui';
import { Directed } from '../../ui/Directed';

function open(source: Recalled): void {
  if (source.kind === 'document') return openOverlay({ kind: 'passage', passage: source });
  const { chatId, entryId } = source;
  openChat(chatId, entryId === undefined ? undefined : { entryId, words: '' });
}

/** The chats and passages that Claude has read. */
export function RecalledLinks({ recalled }: { recalled: Recalled[] }): ReactNode {
  if (recalled.length === 0) return null;
  return (
    <ul aria-label="What was read" className="flex flex-wrap gap-x-3 gap-y-0.5 text-sm">
      {recalled.map((source, index) => {
        const Icon = source.kind === 'chat' ? MessageSquare : FileText;
        const label =
          source.kind === 'chat' ? source.title : `${source.name}, ${source.place.split(' › ').at(-1) ?? ''}`;
        return (
          <li key={index} className="max-w-72">
            <button
              type="button"
              title={label}
              onClick={() => open(source)}
              className="text-resource flex max-w-full items-center gap-1 rounded hover:underline"
            >
              <Icon className="size-3.5 shrink-0" aria-hidden />
              <Directed text={label} className="truncate" />
            </button>
          </li>
        );
      })}
    </ul>
  );
}
