import type { Found } from '#shared/chat/chat';
import { fold } from '#shared/text/fold';
import { sliceText } from '#shared/text/format';

const WINDOW_CHARS = 200;
const SNIPPET = { before: 30, chars: 160 };

/** The positions in a short text that any of the folded terms cover. */
function matchesIn(text: string, terms: string[]): number[] {
  // For each folded character, where its original starts and ends. Accents that stand alone go with their letter.
  const origins: [number, number][] = [];
  let folded = '';
  for (const { 0: original, index } of text.matchAll(/[^]\p{M}*/gu)) {
    const plain =
      original.length === 1 && original <= '~' && original >= ' ' ? original.toLowerCase() : fold(original);
    folded += plain;
    for (let left = plain.length; left > 0; left--) origins.push([index, index + original.length]);
  }
  const covered = new Set<number>();
  for (const term of terms) {
    for (let at = folded.indexOf(term); at >= 0; at = folded.indexOf(term, at + term.length)) {
      const end = origins[at + term.length - 1]?.[1] ?? 0;
      for (let position = origins[at]?.[0] ?? 0; position < end; position++) covered.add(position);
    }
  }
  return [...covered].sort((a, b) => a - b);
}

/** A window reaches so far past its end, so that it holds a term that begins in it, accents and all. */
const overhangFor = (term: string): number => 3 * term.length;

/** The start of the first window in which a folded term begins. */
export function placeOf(whole: string, term: string): number {
  const holds = (start: number): boolean =>
    fold(sliceText(whole, start, start + WINDOW_CHARS + overhangFor(term))).includes(term);
  let start = 0;
  while (start + WINDOW_CHARS < whole.length && !holds(start)) start += WINDOW_CHARS;
  return start;
}

/** The words around the first place where the first term occurs. */
export function snippetOf(
  whole: string,
  terms: string[],
  size = SNIPPET,
): Pick<Found, 'snippet' | 'matches'> {
  const [first = ''] = terms;
  const start = placeOf(whole, first);
  const end = start + WINDOW_CHARS + overhangFor(first) + size.chars;
  const text = sliceText(whole, Math.max(0, start - size.before), end)
    .normalize()
    .replace(/\s+/g, ' ');
  const from = Math.max(0, (matchesIn(text, [first])[0] ?? 0) - size.before);
  const snippet = (start + from > 0 ? '…' : '') + sliceText(text, from, from + size.chars).trim();
  return { snippet, matches: matchesIn(snippet, terms) };
}
