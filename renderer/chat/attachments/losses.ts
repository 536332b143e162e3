import type { ChipSummary } from '#shared/content/content';
import { useApp } from '../../state/app';
import { openOverlay } from '../../state/ui';

export const lossOf = (chip: ChipSummary): string | undefined =>
  chip.state === 'ready' ? chip.attachment.warning : undefined;

/** Sends at once, unless one of the draft's attachments can’t be sent in full. */
export function confirmLosses(send: (acceptedLosses: string[]) => void): void {
  if (useApp.getState().chat.chips.some(lossOf)) openOverlay({ kind: 'losses', send });
  else send([]);
}
