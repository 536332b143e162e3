import { LIMITS } from '#shared/base/limits';

export interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Up to this shape, as of a phone's screen, an image is still readable when it is shrunk to fit. */
const LONGEST_SHAPE = 2.5;
/** Of a part's length, so that a line of text on a cut is whole in one part or the other. */
const OVERLAP = 0.04;

/** The regions of an image that Claude gets, and the scale at which each is drawn. */
export function layOut(
  width: number,
  height: number,
  mostParts: number,
): { regions: Region[]; scale: number } {
  const [short, long] = [Math.min(width, height), Math.max(width, height)];
  const longestPart = Math.max(LIMITS.imageSide, short);
  const wanted =
    long / short <= LONGEST_SHAPE ? 1 : Math.ceil((long / longestPart - OVERLAP) / (1 - OVERLAP));
  const parts = Math.max(1, Math.min(wanted, mostParts));
  const length = Math.ceil(long / (parts - (parts - 1) * OVERLAP));
  const regions = Array.from({ length: parts }, (_, index) => {
    const start = parts === 1 ? 0 : Math.floor((index * (long - length)) / (parts - 1));
    return height >= width
      ? { x: 0, y: start, width, height: length }
      : { x: start, y: 0, width: length, height };
  });
  return { regions, scale: Math.min(1, LIMITS.imageSide / Math.max(short, length)) };
}
