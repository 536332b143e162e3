import type { MediaBlock } from '#shared/content/content';
import { formatNumber, sliceText } from '#shared/text/format';
import { asNumber, type JsonObject } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import { headWithin, sum, textTokens } from '../content/tokens';

/** The tool that reads on from where the limit cut a result. */
export const READ_OUTPUT = 'trefoil_read_output';

export interface OutputLimit {
  tokens: number;
  /** Replaces the token limit for text. */
  chars?: number;
}

export interface Limited {
  contents: (string | MediaBlock)[];
  /** All the text, when only its beginning is in `contents`. */
  fullText?: string;
  heldBack: MediaBlock[];
}

/** Room for the notice, so that the result with it stays within the limit. */
const NOTICE_TOKENS = 120;
/** Images never leave text with less than this share. */
const TEXT_SHARE = 0.2;

export function outputLimit(
  meta: JsonObject,
  tokens: number,
  ceiling: number = LIMITS.resultCharsCeiling,
): OutputLimit {
  const declared = asNumber(meta['anthropic/maxResultSizeChars']) ?? 0;
  return {
    tokens,
    chars: declared >= 1 ? Math.min(Math.floor(declared), ceiling) : undefined,
  };
}

/** Cuts a result to the limit, with a notice that tells Claude how to get the rest. */
export function applyLimit(contents: (string | MediaBlock)[], limit: OutputLimit, id: string): Limited {
  const texts = contents.filter((content) => typeof content === 'string');
  const text = texts.join('\n');
  const needed = limit.chars === undefined ? textTokens(text) : 0;
  let room = limit.tokens - Math.min(needed, limit.tokens * TEXT_SHARE);
  const media = contents.filter((content) => typeof content !== 'string');
  const heldBack: MediaBlock[] = [];
  for (const block of media) {
    if (block.tokens > room) heldBack.push(block);
    else room -= block.tokens;
  }
  const held = new Set<string | MediaBlock>(heldBack);
  const shown = media.filter((block) => !held.has(block));

  const textRoom = limit.tokens - sum(shown.map(({ tokens }) => tokens));
  const fits =
    limit.chars === undefined ? needed <= textRoom : sum(texts.map(({ length }) => length)) <= limit.chars;
  const notices: string[] = [];
  if (heldBack.length > 0) {
    notices.push(
      `[Output limit: ${heldBack.length} of ${media.length} images or PDFs were held back. ` +
        `To see one, call ${READ_OUTPUT} with id "${id}" and its number as media.]`,
    );
  }
  if (fits) return { contents: [...contents.filter((content) => !held.has(content)), ...notices], heldBack };

  const head =
    limit.chars === undefined
      ? headWithin(text, Math.max(textRoom / 2, textRoom - NOTICE_TOKENS))
      : sliceText(text, 0, limit.chars);
  notices.unshift(
    `[Output truncated at the limit: this is the first ${formatNumber(head.length)} of ${formatNumber(text.length)} characters. ` +
      `To read on, call ${READ_OUTPUT} with id "${id}" and offset ${head.length}, or give it text to search for.]`,
  );
  return { contents: [head, ...shown, ...notices], fullText: text, heldBack };
}
