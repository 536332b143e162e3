// Fits a table to the paper without breaking a number: first with smaller type, and then in several bands of columns.
import { type Part, type PartOf, textOf } from './model';

type Table = PartOf<'table'>;

/** A longer word may be broken. */
export const LONGEST_WORD = 20;
const PADDING_CHARS = 3;
const LINE_CHARS = { usual: 82, small: 115 };

const sum = (numbers: number[]): number => numbers.reduce((all, one) => all + one, 0);

/** For each column, the characters of room that its longest word needs. */
export function leastWidths({ header, rows }: Table): number[] {
  return header.map((heading, column) => {
    let longest = 1;
    for (const cell of [heading, ...rows.map((row) => row[column] ?? [])])
      for (const { length } of textOf(cell).split(' ')) longest = Math.max(longest, length);
    return Math.min(longest, LONGEST_WORD) + PADDING_CHARS;
  });
}

export const needsSmallType = (table: Table): boolean => sum(leastWidths(table)) > LINE_CHARS.usual;

/** Each band repeats the first column, which names the rows. */
function bandsOf(table: Table): Table[] {
  const [first = 0, ...others] = leastWidths(table);
  const room = LINE_CHARS.small - first;
  const evenShare = sum(others) / Math.ceil(sum(others) / room);
  const bands = [[0]];
  let used = 0;
  for (const [index, width] of others.entries()) {
    if (used >= evenShare || used + width > room) {
      bands.push([0]);
      used = 0;
    }
    bands.at(-1)?.push(index + 1);
    used += width;
  }
  return bands.map((columns) => ({
    ...table,
    header: columns.map((column) => table.header[column] ?? []),
    rows: table.rows.map((row) => columns.map((column) => row[column] ?? [])),
    alignments: columns.map((column) => table.alignments[column]),
  }));
}

export function withTablesFitted(parts: Part[]): Part[] {
  return parts.flatMap((part): Part | Part[] => {
    if (part.kind === 'table') return bandsOf(part);
    if (part.kind === 'quote') return { ...part, children: withTablesFitted(part.children) };
    if (part.kind !== 'list') return part;
    return {
      ...part,
      items: part.items.map((item) => ({ ...item, children: withTablesFitted(item.children) })),
    };
  });
}
