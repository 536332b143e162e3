import { fold } from '#shared/text/fold';

const NOT_PLAIN = /\s{2,}|[^ -~]/gu;
const known = new Map<string, string>();

function plainOf(piece: string): string {
  if (/^\s/.test(piece)) return ' ';
  // The padding is only for the search index.
  const plain = known.get(piece) ?? fold(piece).replaceAll('\u0001', '');
  known.set(piece, plain);
  return plain;
}

/** Text as it is compared: without case or accents, and with one space for any run of them. */
export const flatten = (text: string): string => text.replace(NOT_PLAIN, plainOf).toLowerCase();

/** Where each match starts. Both texts are flat. */
export function startsIn(flat: string, sought: string): number[] {
  const starts: number[] = [];
  if (sought.trim() === '') return starts;
  for (let at = flat.indexOf(sought); at >= 0; at = flat.indexOf(sought, at + sought.length)) starts.push(at);
  return starts;
}

/** The start and end of each match, in the text as it was written. */
export function spansIn(text: string, sought: string): [number, number][] {
  const starts = startsIn(flatten(text), sought);
  const pieces = text.matchAll(NOT_PLAIN);
  let piece = pieces.next().value;
  /** How much longer the written text is than the flat one, up to `piece`. */
  let shift = 0;
  const written = (position: number, side: 'start' | 'end'): number => {
    for (; piece; piece = pieces.next().value) {
      const [flatStart, flatLength] = [piece.index - shift, plainOf(piece[0]).length];
      if (position < flatStart + flatLength)
        return position <= flatStart
          ? position + shift
          : piece.index + (side === 'end' ? piece[0].length : 0);
      shift += piece[0].length - flatLength;
    }
    return position + shift;
  };
  return starts.map((start) => [written(start, 'start'), written(start + sought.length, 'end')]);
}
