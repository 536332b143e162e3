import { create } from 'zustand';
import type { Call } from '#shared/chat/calls';
import type { ChatSnapshot } from '#shared/chat/chat';
import { request } from './bridge';
import { showFailure } from './ui';

/** A run of the open chat's items. While `after` is set it does not reach the end, so new items are not added. */
interface TranscriptState extends Omit<ChatSnapshot, 'calls' | 'draft' | 'focus'> {
  calls: Record<string, Call>;
  /** A new object each time that the chat is opened, for the transcript to scroll to. */
  opened: { focus?: number };
}

export const useTranscript = create<TranscriptState>(() => ({
  chatId: '',
  items: [],
  calls: {},
  forks: [],
  streaming: [],
  opened: {},
}));

export function byId(calls: Call[]): Record<string, Call> {
  return Object.fromEntries(calls.map((call) => [call.id, call]));
}

const KEPT_ITEMS = { most: 120, least: 60 };

/** Keeps a chat that goes on all day from growing in the page. What is dropped loads again on scrolling up. */
export function dropEarliest(): void {
  const { items, calls, forks } = useTranscript.getState();
  const kept = items.slice(-KEPT_ITEMS.least);
  const before = kept[0]?.id ?? 0;
  if (items.length <= KEPT_ITEMS.most) return;
  useTranscript.setState({
    items: kept,
    before,
    calls: byId(Object.values(calls).filter(({ entryId }) => entryId >= before)),
    forks: forks.filter(({ taken }) => taken >= before),
  });
}

export async function loadMore(side: 'before' | 'after'): Promise<void> {
  const { chatId, opened, [side]: entryId } = useTranscript.getState();
  if (entryId === undefined) return;
  const response = await request('chat.more', { chatId, side, entryId });
  if (!response.ok) {
    showFailure(response.failure);
    return;
  }
  const page = response.value;
  useTranscript.setState((now) =>
    now.opened === opened && now[side] === entryId
      ? {
          items: side === 'before' ? [...page.items, ...now.items] : [...now.items, ...page.items],
          calls: { ...byId(page.calls), ...now.calls },
          forks: [...page.forks, ...now.forks],
          [side]: page[side],
        }
      : now,
  );
}
