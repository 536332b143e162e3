import { decodeHTML } from 'entities';
import { LIMITS } from '#shared/base/limits';
import { stringifyJson } from '#shared/json/exact-json';
import { spellNumber } from '#shared/tables/numbers';
import type { Table } from '../table';
import { typeColumns } from './columns';
import { layOut, together } from './layout';
import { linesOf } from './lines';
import { refuseIfVast } from './size';

const TOKEN =
  /<!--[^]*?(?:-->|$)|<(script|style)\b[^]*?(?:<\/\1>|$)|<(\/?)([a-z][a-z\d]*)(?![a-z\d])([^<>]*)>|[^<]+|</gi;
/** With more words than this around them, the tables are not what the page is about. */
const MOST_BESIDE_CHARS = 4_000;
const BREAKS = new Set(['br', 'p', 'div', 'li']);

/** Unmarked, these would run into the digits beside them, or pass for a current amount. */
function markBefore(name: string, attributes: string): string {
  if (name === 'sup' || (name === 'span' && /vertical-align:\s*(?:super|(?:text-)?top)/i.test(attributes)))
    return '^';
  if (name === 'sub') return '_';
  return /^(?:s|del|strike)$/.test(name) || /line-through/i.test(attributes) ? '[struck out] ' : '';
}

const tidy = (html: string): string => decodeHTML(html).replace(/\s+/g, ' ').trim();

function spanIn(attributes: string, name: 'colspan' | 'rowspan'): number {
  const span = Number(new RegExp(`\\b${name}\\s*=\\s*["']?(\\d+)`, 'i').exec(attributes)?.[1]);
  return Math.min(span || 1, LIMITS.tableCells);
}

class Grid {
  readonly rows: string[][] = [];
  cell?: { text: string; across: number; down: number };
  /** For each column, a cell from above that spans down to the row `until`. */
  readonly #hanging: ({ text: string; until: number } | undefined)[] = [];

  endCell(): void {
    const [cell, row] = [this.cell, this.rows.at(-1)];
    this.cell = undefined;
    if (!cell || !row) return;
    refuseIfVast(row.length + cell.across, this.rows.length);
    const text = tidy(cell.text);
    for (let across = 0; across < cell.across; across++) {
      // A label holds for every row that it spans, but an amount must count once.
      const carried = across === 0 && cell.down > 1 && !spellNumber(text) ? text : '';
      this.#hanging[row.length] = { text: carried, until: this.rows.length + cell.down - 1 };
      row.push(across === 0 ? text : '');
    }
    this.#takeHanging(row);
  }

  startRow(): void {
    const row: string[] = [];
    this.rows.push(row);
    this.#takeHanging(row);
  }

  #takeHanging(row: string[]): void {
    while ((this.#hanging[row.length]?.until ?? 0) >= this.rows.length)
      row.push(this.#hanging[row.length]?.text ?? '');
  }
}

/** The tables of a page or a fragment. End tags may be left out, as HTML allows. */
export function readHtml(html: string): Table | undefined {
  const [open, grids]: [Grid[], Grid[]] = [[], []];
  let beside = '';
  for (const [token, , closing, tag, attributes = ''] of html.matchAll(TOKEN)) {
    const [grid, name] = [open.at(-1), tag?.toLowerCase()];
    if (!name || BREAKS.has(name)) {
      const text = name ? ' ' : token.length > 1 && token.startsWith('<') ? '' : token;
      if (grid?.cell) grid.cell.text += text;
      else beside += text;
    } else if (name === 'table' && closing) open.pop()?.endCell();
    else if (name === 'table') grids.push((open[open.length] = new Grid()));
    else if (grid && /^t[rdh]$/.test(name)) {
      grid.endCell();
      if (closing) continue;
      if (name === 'tr' || grid.rows.length === 0) grid.startRow();
      if (name !== 'tr')
        grid.cell = { text: '', across: spanIn(attributes, 'colspan'), down: spanIn(attributes, 'rowspan') };
    } else if (grid?.cell && !closing) grid.cell.text += markBefore(name, attributes);
  }
  for (const grid of open) grid.endCell();
  const tables = grids.flatMap(({ rows }) => {
    const lines = linesOf(rows.map((cells, index) => ({ number: index + 1, cells })));
    return layOut(lines, (names, cells) => typeColumns(names, cells, false)) ?? [];
  });
  const [table, words] = [together(tables), tidy(beside)];
  if (!table) return undefined;
  // An outline would lose the page's prose, or the addresses of its links.
  if (words.length > MOST_BESIDE_CHARS || /<a\s/i.test(html)) return { ...table, isPartial: true };
  if (words) table.notes.push(`Around the rows: ${stringifyJson(words)}`);
  return table;
}
