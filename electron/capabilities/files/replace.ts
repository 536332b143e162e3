import { Problem } from '#shared/base/failure';

const NAMED_PLACES = 10;

/** The text with `old` replaced, if that stands in it exactly once. */
export function replaced(text: string, old: string, put: string): string {
  if (old === '')
    throw new Problem('"old" is empty, so nothing was changed. To add text, replace a passage next to it.');
  // A model writes plain line ends, whatever the file has.
  const asInFile = (part: string): string =>
    /(?<!\r)\n/.test(text) || !text.includes('\r\n') ? part : part.replace(/\r?\n/g, '\r\n');
  const wanted = asInFile(old);
  const places: number[] = [];
  for (
    let at = text.indexOf(wanted);
    at >= 0 && places.length < NAMED_PLACES;
    at = text.indexOf(wanted, at + 1)
  )
    places.push(at);
  const [place, another] = places;
  if (place === undefined)
    throw new Problem(
      '"old" is not in the file, so nothing was changed. It must match exactly, spaces and quotation marks too. Read the file to see its text.',
    );
  if (another !== undefined) {
    const lines = places.map((at) => text.slice(0, at).split('\n').length);
    throw new Problem(
      `"old" is in several places, so nothing was changed: on lines ${lines.join(', ')}. Give more of the text round the one that you mean.`,
    );
  }
  return text.slice(0, place) + asInFile(put) + text.slice(place + wanted.length);
}
