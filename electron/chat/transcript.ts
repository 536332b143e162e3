import { callId } from '#shared/chat/calls';
import type { Item, Page } from '#shared/chat/chat';
import { totalUsage } from '#shared/model/spending';
import type { Entry } from '../store/entries/entry';
import type { Store } from '../store/store';
import { segmentsOfEntry } from './web/segments';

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
    case 'file':
      // Claude's versions show on the calls that made them.
      return entry.by === 'person' ? entry : undefined;
    case 'run':
      return { id, kind: 'reply', byHand: true, segments: [{ type: 'call', id: callId(id, 0) }] };
    case 'assistant': {
      return {
        id,
        kind: 'reply',
        segments: segmentsOfEntry(entry),
        usage: entry.turnUses && totalUsage(entry.turnUses),
        uses: entry.turnUses,
        speaker: entry.speaker,
      };
    }
    default:
      return undefined;
  }
}

export function pageOf(store: Store, chatId: string, entries: readonly Entry[]): Page {
  const ids = new Set(entries.map(({ id }) => id));
  const calls = store.calls
    .shownBetween(chatId, entries[0]?.id ?? 0, entries.at(-1)?.id ?? 0)
    .filter(({ entryId }) => ids.has(entryId));
  return {
    items: entries.flatMap((entry) => toItem(entry) ?? []),
    calls,
    forks: store.entries.forksAt(entries),
  };
}

/** A page for the window, whose items have their times. */
function timedPage(store: Store, chatId: string, entries: readonly Entry[]): Page {
  const page = pageOf(store, chatId, entries);
  return { ...page, items: page.items.map((item) => ({ ...item, at: store.entries.createdAt(item) })) };
}

/** The end of the chat, or what leads up to an entry. It reads no more than it shows. */
export function pageBefore(store: Store, chatId: string, entryId?: number): Page {
  const entries = store.entries.page(chatId, PAGE_ENTRIES + 1, entryId);
  const shown = entries.slice(-PAGE_ENTRIES);
  return {
    ...timedPage(store, chatId, shown),
    before: entries.length > PAGE_ENTRIES ? shown[0]?.id : undefined,
  };
}

/** What follows an entry, or with `around`, the entry in the middle of its neighbours. */
export function pageAt(store: Store, chatId: string, entryId: number, side: 'after' | 'around'): Page {
  const path = store.entries.path(chatId);
  const position = path.findIndex(({ id }) => id === entryId);
  const start = side === 'after' ? position + 1 : Math.max(0, position - PAGE_ENTRIES / 2);
  const shown = path.slice(start, start + PAGE_ENTRIES);
  return {
    ...timedPage(store, chatId, shown),
    before: start > 0 ? shown[0]?.id : undefined,
    after: start + PAGE_ENTRIES < path.length ? shown.at(-1)?.id : undefined,
  };
}
