import { Problem } from '#shared/base/failure';
import { formatNumber } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import { tableCell } from '../office/markdown';

/** Strings and not rows, since copying many small values to main would block it. */
export interface Sheet {
  name: string;
  isHidden: boolean;
  /** The cells as the person sees them, in Markdown. */
  table: string;
  /** The values behind them: ISO dates, point decimals, and text in quotes. */
  csv: string;
  /** What is not in any cell: merges, hidden rows, comments, links and drawings. */
  notes: string[];
}

export interface Cell {
  shown: string;
  /** Absent for text. */
  exact?: string;
}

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
  return { shown, exact: /^0\d+$/.test(shown) ? undefined : String(value) };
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
  readonly #rows: { number: number; shown: string; exact: string; width: number }[] = [];
  readonly #hidden: Record<'rows' | 'columns', [number, number][]> = { rows: [], columns: [] };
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

  /** `cells` has gaps where the sheet has, and ends with its last filled cell. */
  addRow(number: number, cells: (Cell | undefined)[]): void {
    if (cells.length === 0) return;
    const shown = cells.map((cell) => cell && tableCell(cell.shown)).join('|');
    const exact = cells
      .map((cell) => cell && (cell.exact ?? `"${cell.shown.replaceAll('"', '""')}"`))
      .join(',');
    refuseIfLong((this.used.characters += Math.max(shown.length, exact.length) + String(number).length));
    this.#rows.push({ number, shown, exact, width: cells.length });
    this.#width = Math.max(this.#width, cells.length);
  }

  finish(): Sheet {
    const width = this.#width;
    const rows = this.#rows;
    refuseIfLong((this.used.characters += rows.reduce((padding, row) => padding + width - row.width, 0)));
    // Empty rows are kept, so that an outline numbers its rows as the sheet does.
    const gapBefore = (index: number): string => {
      const empty = Math.max(0, (rows[index]?.number ?? 0) - (rows[index - 1]?.number ?? 0) - 1);
      refuseIfLong((this.used.characters += empty));
      return '\n'.repeat(empty);
    };
    const letters = Array.from({ length: width }, (_, column) => columnName(column));
    const head = `|Row|${letters.join('|')}|\n|${'-|'.repeat(width + 1)}\n`;
    const runs = (what: 'rows' | 'columns', label: (index: number) => string): string[] =>
      listed(
        `Hidden ${what}`,
        this.#hidden[what].map((run) => [...new Set(run)].map(label).join('–')),
      );
    return {
      name: this.name,
      isHidden: this.isHidden,
      table:
        rows.length === 0
          ? '(no cells)'
          : head + rows.map(({ number, shown }) => `|${number}|${shown}|`).join('\n'),
      csv: rows.map((row, index) => gapBefore(index) + row.exact + ','.repeat(width - row.width)).join('\n'),
      notes: [
        ...listed('Merged cells', this.merges),
        ...runs('rows', String),
        ...runs('columns', columnName),
        ...this.notes,
      ],
    };
  }
}
