import { useEffect, useRef, useState } from 'react';
import { isOpen } from '#shared/chat/calls';
import type { Passage } from '#shared/chat/chat';
import { request } from '../../state/bridge';
import { useTranscript } from '../../state/transcript';
import { showFailure } from '../../state/ui';
import { flatTextOf } from './reading';

export interface FlatPassage extends Pick<Passage, 'entryId' | 'segment'> {
  flat: string;
}

/** All of the open chat's text, once it has been read. After that, only its end is read again as it changes. */
export function usePassages(): FlatPassage[] | undefined {
  const chatId = useTranscript((state) => state.chatId);
  const opened = useTranscript((state) => state.opened);
  const newestId = useTranscript(({ items }) => items.at(-1)?.id);
  const endedCalls = useTranscript(
    ({ calls }) => Object.values(calls).filter((call) => !isOpen(call)).length,
  );
  const [whole, setWhole] = useState<FlatPassage[]>();
  const soFar = useRef<FlatPassage[]>([]);
  useEffect(() => {
    let isCurrent = true;
    const readFrom = async (entryId: number): Promise<void> => {
      const response = await request('chat.passages', { chatId, from: entryId });
      if (!isCurrent) return;
      if (!response.ok) {
        showFailure(response.failure);
        setWhole(soFar.current);
        return;
      }
      const { from, passages, next } = response.value;
      soFar.current = [
        ...soFar.current.filter((passage) => passage.entryId < from),
        ...passages.map((each) => ({ entryId: each.entryId, segment: each.segment, flat: flatTextOf(each) })),
      ];
      if (next === undefined) setWhole(soFar.current);
      else await readFrom(next);
    };
    void readFrom(soFar.current.at(-1)?.entryId ?? 0);
    return () => void (isCurrent = false);
  }, [chatId, opened, newestId, endedCalls]);
  return whole;
}
