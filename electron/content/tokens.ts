import { stringifyJson } from '#shared/json/exact-json';
import type { Block } from '#shared/content/content';
import { sliceText } from '#shared/text/format';
import { BYTES_PER_TOKEN } from '#shared/text/text-tokens';

const IMAGE_PATCH = 28;
const PDF_PAGE_TOKENS = 3_000;

export function textTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

export function jsonTokens(value: unknown): number {
  return textTokens(stringifyJson(value));
}

export function imageTokens(width: number, height: number): number {
  return Math.ceil(width / IMAGE_PATCH) * Math.ceil(height / IMAGE_PATCH);
}

export function pdfTokens(pages: number): number {
  return pages * PDF_PAGE_TOKENS;
}

export function sum(amounts: number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

export function blockTokens(blocks: Block[]): number {
  return sum(blocks.map((block) => (block.type === 'text' ? textTokens(block.text) : block.tokens)));
}

/** The longest beginning of `text` that fits. */
export function headWithin(text: string, tokens: number): string {
  const room = Math.max(0, Math.floor(tokens * BYTES_PER_TOKEN));
  const candidate = sliceText(text, 0, room);
  if (Buffer.byteLength(candidate) <= room) return candidate;
  return candidate.slice(0, new TextEncoder().encodeInto(candidate, new Uint8Array(room)).read);
}
