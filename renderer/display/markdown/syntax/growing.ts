import { sameJson } from '#shared/json/json';
import { type Block, parseFrom, type TopBlock } from './blocks';
import { LONGEST_FORMULA } from './maths';
import type { References } from './parser';

export interface MarkdownDocument {
  blocks: Block[];
  references: References;
}

const FORMULA_MARK = /\$\$|\\\[|\\begin/;

/** What more text can still change: the last two lines, and all that a formula's closing mark could reach back over. */
function unsettledFrom(text: string): number {
  const lastLines = text.lastIndexOf('\n', text.lastIndexOf('\n') - 1);
  const reach = Math.max(0, lastLines - 2 * LONGEST_FORMULA);
  const mark = text.slice(reach).search(FORMULA_MARK);
  return mark < 0 ? lastLines : Math.min(lastLines, text.lastIndexOf('\n', reach + mark));
}

/** Parses again from the last item that is settled, if the text ends in a list. */
function continueList(tops: TopBlock[], text: string, settledUntil: number): TopBlock[] | undefined {
  const top = tops.findLast(({ offset }) => offset < settledUntil);
  if (top?.block.kind !== 'list' || top.defines.length > 0) return undefined;
  let from = top.offset;
  let kept = 0;
  for (const { source } of top.block.children.slice(0, -1)) {
    if (from + source.length >= settledUntil) break;
    from += source.length;
    kept++;
  }
  const [rest, ...after] = parseFrom(text, from);
  // Without the items before it, an item's line could be the header of a table.
  if (rest?.block.kind !== 'list') return undefined;
  const list = {
    ...top.block,
    source: text.slice(top.offset, from + rest.block.source.length),
    children: top.block.children.slice(0, kept).concat(rest.block.children),
  };
  return [...tops.slice(0, tops.indexOf(top)), { ...rest, block: list, offset: top.offset }, ...after];
}

/** Parses again from the last settled block that follows an empty line. */
function continueBlocks(tops: TopBlock[], text: string, settledUntil: number): TopBlock[] {
  const from =
    tops.findLast(({ offset }) => offset < settledUntil && text.startsWith('\n\n', offset - 2))?.offset ?? 0;
  return [...tops.filter(({ offset }) => offset < from), ...parseFrom(text, from)];
}

/** Parses a text that grows. What no further text could change is kept, so the result is that of parsing it whole. */
export class GrowingDocument {
  #text = '';
  #tops: TopBlock[] = [];
  #references: References = {};

  parse(written: string): MarkdownDocument {
    const text = written.replace(/\r\n?/g, '\n');
    const settledUntil = text.startsWith(this.#text) ? unsettledFrom(this.#text) : 0;
    this.#tops =
      continueList(this.#tops, text, settledUntil) ?? continueBlocks(this.#tops, text, settledUntil);
    this.#text = text;
    // The first definition of a label counts. An unchanged object spares the text that uses them a second parse.
    const references = Object.fromEntries(this.#tops.flatMap(({ defines }) => defines).reverse());
    if (!sameJson(references, this.#references)) this.#references = references;
    return { blocks: this.#tops.map(({ block }) => block), references: this.#references };
  }
}
