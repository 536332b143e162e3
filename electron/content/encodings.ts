import { isUtf8 } from 'node:buffer';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { ENCODINGS, type EncodingPreview } from '#shared/text/encodings';
import { sliceText } from '#shared/text/format';

const PREVIEW_LINES = 8;
const PREVIEW_BYTES = 2_000;
const LINE_CHARS = 160;

/** Text says what its encoding is only by being valid UTF-8, or by a byte-order mark. */
export const isAmbiguous = (bytes: Uint8Array): boolean => !getBOMEncoding(bytes) && !isUtf8(bytes);

/** The first lines that differ between encodings, as each would read them. */
export function previewEncodings(bytes: Buffer): EncodingPreview[] {
  const firstOdd = bytes.toString('latin1').search(/[\x80-\xff]/);
  const lineStart = bytes.lastIndexOf('\n', firstOdd) + 1;
  // The bytes before the first odd one are ASCII, so no character is split here.
  const start = Math.max(lineStart, firstOdd - LINE_CHARS / 2);
  const sample = bytes.subarray(start, start + PREVIEW_BYTES);
  return ENCODINGS.map(({ id }) => {
    const lines = new TextDecoder(id)
      .decode(sample)
      .split(/\r\n?|\n/)
      .filter((line) => /\P{ASCII}/u.test(line));
    const shown = lines.slice(0, PREVIEW_LINES).map((line) => sliceText(line, 0, LINE_CHARS));
    return { id, text: shown.join('\n') };
  });
}
