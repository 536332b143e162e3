import { create } from 'zustand';
import type { Call } from '#shared/calls';
import type { Item, Prose } from '#shared/chat';
import { request } from './bridge';
import { showFailure } from './ui';

interface TranscriptState {
  chatId: string;
  items: Item[];
  calls: Record<string, Call>;
  hasEarlier: boolean;
  streaming: Prose[];
}

export const useTranscript = create<TranscriptState>(() => ({
  chatId: '',
  items: [],
  calls: {},
  hasEarlier: false,
  streaming: [],
}));

export function byId(calls: Call[]): Record<string, Call> {
  return Object.fromEntries(calls.map((call) => [call.id, call]));
}

export async function loadEarlier(): Promise<void> {
  const { chatId, items } = useTranscript.getState();
  const first = items[0];
  if (!first) return;
  const response = await request('chat.earlier', { chatId, before: first.id });
  if (!response.ok) {
    showFailure(response.failure);
    return;
  }
  const page = response.value;
  useTranscript.setState((now) =>
    now.items[0] === first
      ? {
          items: [...page.items, ...now.items],
          calls: { ...byId(page.calls), ...now.calls },
          hasEarlier: page.hasEarlier,
        }
      : now,
  );
}
