import { LIMITS } from '#shared/base/limits';
import type { JsonObject } from '#shared/json/json';
import { headWithin } from '../content/tokens';

const PAGE_TOKENS = 10_000;

/** For a tool that answers in pages. A page is already within the limit, and must not be cut again. */
export const PAGED: JsonObject = { 'anthropic/maxResultSizeChars': LIMITS.resultCharsCeiling };

export const pageTokens = (room: number): number => Math.min(PAGE_TOKENS, room);

/** What fits in `tokens` from `offset` on, and the words that tell Claude where that is and how to read on. */
export function pageOf(text: string, offset: number, tokens: number): { page: string; place: string } {
  const page = headWithin(text.slice(offset), tokens);
  const end = offset + page.length;
  const next = end < text.length ? `Continue at offset ${end}.` : 'This is the end.';
  return { page, place: `${offset} to ${end} of ${text.length}. ${next}` };
}
