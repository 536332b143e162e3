import type { Block, MediaBlock } from '#shared/content/content';
import type { Entry } from '../../store/entries/entry';
import { runningTotal } from '../../store/entries/running-total';
import { isWebCall, isWebResult } from '../../store/entries/web-blocks';

export const isMedia = (block: Block): block is MediaBlock => block.type === 'image' || block.type === 'pdf';

const usesWeb = (entry: Entry): boolean =>
  entry.kind === 'assistant' && entry.blocks.some((block) => isWebCall(block) || isWebResult(block));

function isLandmark(entry: Entry): boolean {
  if (entry.kind === 'user') return entry.attachments.length > 0;
  if (entry.kind === 'results') return entry.results.some(({ blocks }) => blocks.some(isMedia));
  return entry.kind !== 'assistant' || usesWeb(entry);
}

/**
 * A path without its plain messages: those with no attachment, no media and no use of the web. Most of what is asked
 * before each request concerns only the rest, which stays short in a long chat.
 */
export const landmarksOf: (path: readonly Entry[]) => readonly Entry[] = runningTotal<Entry[]>(
  () => [],
  (found, entry) => {
    if (isLandmark(entry)) found.push(entry);
    return found;
  },
);
