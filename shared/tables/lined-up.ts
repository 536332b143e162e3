// The text form of a query's result: a line for each row, with bars between the cells.
import { asString, tryParseJson } from '../json/json';

/** Text is quoted only where it could be taken for something else. */
export function showText(cell: string): string {
  return /^$|^NULL$|^["\s]|\s$|[|\p{Cc}]/u.test(cell) ? JSON.stringify(cell) : cell;
}

const CELL = /"(?:[^"\\]|\\.)*"|[^|\s][^|]*/gs;
const SIZE = /^(?:[\d,]+ rows?, kept as \w+\.|The result is over the limit of )/;

const readCell = (shown: string): string =>
  shown.startsWith('"') ? (asString(tryParseJson(shown)) ?? shown) : shown.trimEnd();

/** The header and rows of what the query tool answered, and what it says below them. */
export function readAnswer(text: string): { records: string[][]; note: string } | undefined {
  const end = text.indexOf('\n\n');
  const note = text.slice(end + 2);
  if (end < 0 || !SIZE.test(note)) return undefined;
  const lines = text.slice(0, end).split('\n');
  return { records: lines.map((line) => (line.match(CELL) ?? []).map(readCell)), note };
}
