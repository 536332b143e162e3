import { create } from 'zustand';
import type { Activity } from '#shared/chat/chat';
import type { AppState } from '#shared/contract';
import type { Question } from '#shared/chat/questions';

/** Main's state. Nothing is rendered until it has arrived, apart from the cost, which comes a moment later. */
export type MirroredState = AppState & { loaded?: true };

export const useApp = create<MirroredState>(() => ({}) as MirroredState);

export function useChatId(): string {
  return useApp((state) => state.chat.id);
}

/** "Claude", or the name of the open chat's model if it is another. */
export function useSpeaker(): string {
  return useApp((state) => state.chat.model.speaker);
}

export function useBusy(): boolean {
  return useApp((state) => state.chat.id in state.activities);
}

export function useActivity(): Activity | undefined {
  return useApp((state) => state.activities[state.chat.id]);
}

export function questionsHere({ questions, chat }: MirroredState): Question[] {
  return questions.filter(({ chatId }) => chatId === undefined || chatId === chat.id);
}
