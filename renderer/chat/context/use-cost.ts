import type { Cost } from '#shared/chat/chat';
import { BYTES_PER_TOKEN } from '#shared/text/text-tokens';
import { useApp } from '../../state/app';
import { useDraft } from '../../state/draft';

export function totalOf(costs: Cost[]): number {
  return costs.reduce((total, { tokens }) => total + tokens, 0);
}

/** What the draft will add to the next request. */
export function useDraftCosts(): { attachments: Cost[]; text: number; total: number } {
  const chips = useApp((state) => state.chat.chips);
  const text = useDraft((draft) => Math.ceil(new TextEncoder().encode(draft.text).length / BYTES_PER_TOKEN));
  const attachments = chips.flatMap((chip) => (chip.state === 'ready' ? [chip.attachment] : []));
  return { attachments, text, total: text + totalOf(attachments) };
}
