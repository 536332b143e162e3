export type Cell = string | number | bigint | null;

export interface Column {
  name: string;
  /** `MIXED` holds both numbers and text. */
  type: 'INTEGER' | 'REAL' | 'TEXT' | 'BOOLEAN' | 'MIXED';
  cells: Cell[];
  /** How its cells were read, where that is not plain. */
  note?: string;
  /** What could make an answer from it wrong. */
  caution?: string;
}

export interface Table {
  columns: Column[];
  rowCount: number;
  /** What the source holds besides the rows, such as a title. */
  notes: string[];
  cautions: string[];
  /** For a query's result: the tables that its rows came from in the first place. */
  madeFrom?: string[];
  /** Further tables in the same source. */
  apart?: Table[];
  /** The source has more than an outline would tell, so text that nobody called a table is sent whole. */
  isPartial?: boolean;
}

/** A range that a workbook declares to be a table. Rows count from 1, and columns from 0. */
export interface DefinedTable {
  top: number;
  bottom: number;
  left: number;
  right: number;
  /** How many of its rows are headings, and how many totals. */
  headings: number;
  totals: number;
}

/** The JSON of the format `sheet`. */
export interface StoredSheet {
  width: number;
  defined: DefinedTable[];
  /** Ranges such as `A2:A9`. */
  merges: string[];
  /** What the cells' looks say, and their values do not. */
  cautions: string[];
  rows: [number: number, hasSumFormula: 0 | 1, cells: (string | number | null)[]][];
}

/**
 * `delimited` is text of unknown dialect. `sheet` is a spreadsheet's typed cells, and `exact` is CSV that Trefoil wrote from
 * one. `json` is a list of rows, bare or under one key. `unknown` may be JSON, HTML, delimited, or no table at all.
 */
export type TableFormat = 'delimited' | 'sheet' | 'exact' | 'json' | 'unknown';

/** The name in SQL of a table that is kept apart from the table `name`. */
export const apartName = (name: string, index: number): string => `${name}_${index + 2}`;

export const shownCell = (cell: Cell): string => String(cell ?? 'NULL');

export interface Rows {
  columns: string[];
  rows: Cell[][];
  /** False if there were more than the limit. */
  isComplete: boolean;
}

/** Fills in blank names and numbers repeated ones. SQL ignores their case. */
export function uniqueNames(headers: string[]): string[] {
  const wanted = headers.map((header) => header.replace(/[\s\0]+/g, ' ').trim());
  const given = new Set(wanted.map((name) => name.toLowerCase()));
  const taken = new Set<string>();
  return wanted.map((header, index) => {
    const base = header || `column_${index + 1}`;
    let name = base;
    const isTaken = (key: string): boolean => taken.has(key) || (name !== header && given.has(key));
    for (let n = 2; isTaken(name.toLowerCase()); n++) name = `${base}_${n}`;
    taken.add(name.toLowerCase());
    return name;
  });
}

export const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** Undefined if SQLite cannot hold it as an integer. */
export function asInteger(digits: string): number | bigint | undefined {
  if (Number.isSafeInteger(Number(digits))) return Number(digits);
  if (digits.length > 20) return undefined;
  const big = BigInt(digits);
  return BigInt.asIntN(64, big) === big ? big : undefined;
}
