import { callId } from '#shared/calls';
import type { Item, Page, Segment } from '#shared/chat';
import type { Entry } from '../store/entry';
import type { Store } from '../store/store';

const PAGE_ENTRIES = 40;

/** An entry as the person sees it. Bookkeeping entries have no item, and results show on their calls. */
export function toItem(entry: Entry): Item | undefined {
  const { id } = entry;
  switch (entry.kind) {
    case 'user':
    case 'prompt':
    case 'notice':
    case 'summary':
      return entry;
    case 'run':
      return { id, kind: 'reply', segments: [{ type: 'call', id: callId(id, 0) }] };
    case 'assistant': {
      let calls = 0;
      const segments = entry.blocks.flatMap((block): Segment[] => {
        if (block.type === 'text') return [{ type: 'text', text: block.text }];
        if (block.type === 'thinking' && block.thinking) return [{ type: 'thinking', text: block.thinking }];
        return block.type === 'tool_use' ? [{ type: 'call', id: callId(id, calls++) }] : [];
      });
      return { id, kind: 'reply', segments, usage: entry.usage };
    }
    default:
      return undefined;
  }
}

export function pageOf(store: Store, chatId: string, entries: readonly Entry[]): Page {
  const calls = store.calls.between(chatId, entries[0]?.id ?? 0, entries.at(-1)?.id ?? 0);
  return { items: entries.flatMap((entry) => toItem(entry) ?? []), calls, hasEarlier: false };
}

export function readPage(store: Store, chatId: string, before?: number): Page {
  const entries = store.entries.page(chatId, PAGE_ENTRIES + 1, before);
  return {
    ...pageOf(store, chatId, entries.slice(-PAGE_ENTRIES)),
    hasEarlier: entries.length > PAGE_ENTRIES,
  };
}
