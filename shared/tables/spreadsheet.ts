import Papa from 'papaparse';
import { isCode, spellNumber } from './numbers';

const FORMULA_START = /^[\s\p{C}]*[=+\-@＝＋－＠]/u;
/** A spreadsheet keeps fifteen digits of a number. */
const TOO_LONG = /^-?\d{16,}$/;

const losesDigits = (cell: string): boolean => isCode(cell) || TOO_LONG.test(cell) || /^\d+e\d+$/i.test(cell);

/** With letters in it, as in `-USD5`, it could name another cell. */
const isNumber = (cell: string): boolean =>
  !isCode(cell) && !/[a-df-z\n\t]/i.test(cell) && spellNumber(cell) !== undefined;

/** An apostrophe keeps a spreadsheet from running a cell as a formula. */
function inert(cell: string): string {
  if (isNumber(cell)) return cell.replace(/^[−–]/, '-');
  return FORMULA_START.test(cell) && !/^(?:-+|\+)$/.test(cell) ? `'${cell}` : cell;
}

const inertRows = (rows: string[][]): string[][] => rows.map((row) => row.map(inert));

export function csvLines(rows: string[][]): string {
  const quotes = (cell: string): boolean => losesDigits(cell) || /[;\t]/.test(cell);
  return `${Papa.unparse(inertRows(rows), { quotes })}\r\n`;
}

/** The byte order mark tells Excel that it is UTF-8. */
export const asCsv = (rows: string[][]): string => `\ufeff${csvLines(rows)}`;

export const asTabbed = (rows: string[][]): string =>
  Papa.unparse(inertRows(rows), { delimiter: '\t', newline: '\n' });

/** How Excel and LibreOffice are told that a cell is text. */
const AS_TEXT = ` style="mso-number-format:'\\@'" sdnum="1033;0;@"`;

function htmlCell(cell: string, tag: string): string {
  const escaped = cell
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/\r?\n/g, '<br style="mso-data-placement:same-cell">');
  return `<${tag}${losesDigits(cell) ? AS_TEXT : ''}>${escaped}</${tag}>`;
}

export function asHtml(rows: string[][]): string {
  const lines = inertRows(rows).map(
    (row, index) => `<tr>${row.map((cell) => htmlCell(cell, index === 0 ? 'th' : 'td')).join('')}</tr>`,
  );
  return `<meta charset="utf-8"><table>${lines.join('')}</table>`;
}
