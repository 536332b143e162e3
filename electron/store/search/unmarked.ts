import MarkdownIt from 'markdown-it';
import { sliceText } from '#shared/text/format';
import { placeOf } from './search-text';

/** Enough on each side of a hit to hold the paragraph or the table that it is in. */
const REACH = 2_000;

const parser = new MarkdownIt();

/** The part of a reply that is around a folded term, without Markdown's marks. */
export function unmarkedAround(markdown: string, term: string): string {
  const place = placeOf(markdown, term);
  return parser
    .parse(sliceText(markdown, Math.max(0, place - REACH), place + REACH), {})
    .map(
      ({ children, content }) =>
        children?.map((one) => (one.type.endsWith('break') ? ' ' : one.content)).join('') ?? content,
    )
    .filter(Boolean)
    .join('\n');
}
