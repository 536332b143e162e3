import { useEffect, useMemo, useState } from 'react';
import { messageOf, Problem } from '#shared/base/failure';
import type { ChartTable } from '#shared/content/views';
import { useChatId } from '../../state/app';
import { request } from '../../state/bridge';
import { type Chart, readChart } from './chart-data';
import type { Content } from './frame/messages';
import type { PreviewBlock } from './kinds';

/** What a frame is to draw. A chart is read, and its tables fetched, only once it `isWanted`. */
export function useContent(
  { kind, code }: PreviewBlock,
  isWanted: boolean,
  onFailed: (reason: string) => void,
): { content?: Content; chart?: Chart } {
  const chatId = useChatId();
  const [chart, setChart] = useState<Chart>();
  useEffect(() => {
    if (kind !== 'chart' || !isWanted || chart) return;
    const rowsOf = async (name: string): Promise<ChartTable> => {
      const response = await request('chat.tableRows', { chatId, name });
      if (!response.ok) throw new Problem(response.failure.message);
      return response.value;
    };
    readChart(code, rowsOf).then(setChart, (error: unknown) => onFailed(messageOf(error)));
  }, [chatId, kind, code, isWanted, chart, onFailed]);
  const content = useMemo(
    (): Content | undefined => (kind === 'chart' ? chart && { kind, spec: chart.spec } : { kind, code }),
    [kind, code, chart],
  );
  return { content, chart };
}
