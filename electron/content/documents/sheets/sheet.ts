import { Problem } from '#shared/base/failure';
import { count, formatNumber } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import { stringifyJson } from '#shared/json/exact-json';
import type { DefinedTable } from '../../tables/table';
import { tableCell } from '../office/markdown';

/** Strings and not rows, since copying many small values to main would block it. */
export interface Sheet {
  name: string;
  isHidden: boolean;
  /** The cells as the person sees them, in Markdown. */
  table: string;
  /** The values behind them, for queries. */
  values: { text: string; format: 'sheet' | 'exact' };
  /** What is not in any cell: merges, hidden rows, comments, links and drawings. */
  notes: string[];
}

export interface Cell {
  shown: string;
  /** A number, or a date or time in ISO form. Absent for text. */
  exact?: number | string;
}

const CURRENCY = /[A-Z]{0,2}\p{Sc}|\b[A-Z]{3}\b/u;
const MOST_NAMED_ROWS = 20;

export function refuseIfLong(characters: number): void {
  if (characters > LIMITS.documentChars)
    throw new Problem(`its text is longer than ${formatNumber(LIMITS.documentChars)} characters`);
}

/** Columns count from 0, and rows from 1. */
export function columnName(column: number): string {
  return (
    (column < 26 ? '' : columnName(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26))
  );
}

/** A number that is shown with leading zeros, such as a postcode, is a label and keeps them. */
export function numberCell(shown: string, value: number): Cell {
  return { shown, exact: /^0\d+$/.test(shown) ? undefined : value };
}

function extend(runs: [number, number][], first: number, last: number): void {
  const latest = runs.at(-1);
  if (latest?.[1] === first - 1) latest[1] = last;
  else runs.push([first, last]);
}

function listed(label: string, items: string[]): string[] {
  return items.length > 0 ? [`${label}: ${items.join(', ')}`] : [];
}

export class SheetWriter {
  readonly merges: string[] = [];
  readonly notes: string[] = [];
  readonly defined: DefinedTable[] = [];
  readonly #rows: { number: number; shown: string; exact: string }[] = [];
  readonly #hidden: Record<'rows' | 'columns', [number, number][]> = { rows: [], columns: [] };
  readonly #struck = new Set<number>();
  /** By column. */
  readonly #currencies = new Map<number, Set<string>>();
  #width = 0;

  /** `used` counts the characters of the whole workbook. */
  constructor(
    private readonly name: string,
    private readonly isHidden: boolean,
    private readonly used: { characters: number },
  ) {}

  hide(what: 'rows' | 'columns', first: number, last: number): void {
    extend(this.#hidden[what], first, last);
  }

  strike(row: number): void {
    this.#struck.add(row);
  }

  /** `cells` has gaps where the sheet has, and ends with its last filled cell. */
  addRow(number: number, cells: (Cell | undefined)[], hasSumFormula = false): void {
    if (cells.length === 0) return;
    const shown = cells.map((cell) => cell && tableCell(cell.shown)).join('|');
    for (const [column, cell] of cells.entries()) {
      const currency = typeof cell?.exact === 'number' && CURRENCY.exec(cell.shown)?.[0];
      if (currency)
        this.#currencies.set(column, (this.#currencies.get(column) ?? new Set<string>()).add(currency));
    }
    const values = Array.from(cells, (cell) => cell?.exact ?? cell?.shown ?? '');
    const exact = stringifyJson([number, Number(hasSumFormula), values]);
    refuseIfLong(
      (this.used.characters += Math.max(shown.length, values.join().length) + String(number).length),
    );
    this.#rows.push({ number, shown, exact });
    this.#width = Math.max(this.#width, cells.length);
  }

  finish(): Sheet {
    const width = this.#width;
    const rows = this.#rows;
    const letters = Array.from({ length: width }, (_, column) => columnName(column));
    const head = `|Row|${letters.join('|')}|\n|${'-|'.repeat(width + 1)}\n`;
    const runs = (what: 'rows' | 'columns', label: (index: number) => string): string[] =>
      listed(
        `Hidden ${what}`,
        this.#hidden[what].map((run) => [...new Set(run)].map(label).join('–')),
      );
    const struck = [...this.#struck].map(String);
    const cautions = [
      ...[...this.#currencies].flatMap(([column, used]) =>
        used.size > 1
          ? `Column ${columnName(column)} of the sheet mixes ${[...used].join(' and ')}, which its numbers do not show, so a sum would mix them too.`
          : [],
      ),
      ...listed(
        `Struck-out cells are counted like any other. They are in ${count(struck.length, 'row')}, beginning with`,
        struck.slice(0, MOST_NAMED_ROWS),
      ),
    ];
    return {
      name: this.name,
      isHidden: this.isHidden,
      table:
        rows.length === 0
          ? '(no cells)'
          : head + rows.map(({ number, shown }) => `|${number}|${shown}|`).join('\n'),
      values: {
        format: 'sheet',
        text: `{"width":${width},"defined":${stringifyJson(this.defined)},"merges":${stringifyJson(this.merges)},"cautions":${stringifyJson(cautions)},"rows":[${rows.map(({ exact }) => exact).join()}]}`,
      },
      notes: [
        ...listed('Merged cells', this.merges),
        ...listed('Rows with struck-out cells', struck),
        ...runs('rows', String),
        ...runs('columns', columnName),
        ...this.notes,
      ],
    };
  }
}
