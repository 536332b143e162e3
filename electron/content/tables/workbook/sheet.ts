import { directionOf } from '#shared/text/direction';
import type { SheetColumn } from './column';
import type { Styles } from './styles';
import { DECLARATION, escapeXml, SPREADSHEET } from './xml';

/** In characters. Longer text wraps. */
const WIDEST = 60;
const NARROWEST = 6;
const MARGIN = 3;
/** In points. */
const LINE_HEIGHT = 15;
const TALLEST = 409;
/** Capitals and bold letters are wider than the digit that a width is counted in. */
const LETTER_WIDTH = 1.15;
const DOUBLE_WIDTH = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60]/g;

/** Counted from 0: A, B, and after Z, AA. */
const lettersOf = (index: number): string =>
  (index < 26 ? '' : lettersOf(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

function widthOf(text: string): number {
  if (text.includes('\n')) return text.split('\n').reduce((most, line) => Math.max(most, widthOf(line)), 0);
  return (text.length + (text.match(DOUBLE_WIDTH)?.length ?? 0)) * LETTER_WIDTH;
}

function fitted({ name, cells, typedWidth = 0 }: SheetColumn): { width: number; wraps: boolean } {
  let [width, hasBreak] = [Math.max(NARROWEST, typedWidth, widthOf(name)), name.includes('\n')];
  for (const cell of cells) {
    if (typeof cell !== 'string') continue;
    width = Math.max(width, widthOf(cell));
    hasBreak ||= cell.includes('\n');
  }
  return { width: Math.ceil(Math.min(width, WIDEST)) + MARGIN, wraps: hasBreak || width > WIDEST };
}

/** LibreOffice does not fit a row to wrapped text when it opens a file, so such a row states its height. */
function rowTag(number: number, wrapping: (string | number | null | undefined)[]): string {
  const linesIn = (text: string): number =>
    text.split('\n').reduce((sum, line) => sum + (Math.ceil(widthOf(line) / WIDEST) || 1), 0);
  const lines = Math.max(1, ...wrapping.filter((cell) => typeof cell === 'string').map(linesIn));
  return `<row r="${number}"${lines > 1 ? ` ht="${Math.min(TALLEST, lines * LINE_HEIGHT)}"` : ''}>`;
}

/** An inline string is never read as a formula. */
function textCell(place: string, style: number, text: string): string {
  // Excel would read `_x0041_` as the letter A.
  const escaped = escapeXml(text).replace(/_(?=x[\da-f]{1,4}_)/gi, '_x005F_');
  return `<c r="${place}" s="${style}" t="inlineStr"><is><t xml:space="preserve">${escaped}</t></is></c>`;
}

/** A sheet's XML, a row at a time. */
export function* sheetXml(columns: SheetColumn[], styles: Styles): Generator<string> {
  const laidOut = columns.map((column, index) => {
    const { width, wraps } = fitted(column);
    const isRight = column.format !== undefined;
    // Otherwise text would touch the numbers before it.
    const isIndented = columns[index - 1]?.format !== undefined;
    return {
      ...column,
      width,
      wraps,
      letters: lettersOf(index),
      heading: styles.numberOf({ isHeading: true, isRight, isIndented, wraps }),
      text: styles.numberOf({ isRight, isIndented, wraps }),
      typed: styles.numberOf({ format: column.format }),
    };
  });
  const wrapping = laidOut.filter(({ wraps }) => wraps);
  const rowCount = columns[0]?.cells.length ?? 0;
  const isRightToLeft = directionOf(columns.map(({ name }) => name).join(' ')) === 'rtl';
  yield `${DECLARATION}<worksheet xmlns="${SPREADSHEET}"><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>`;
  yield `<dimension ref="A1:${lettersOf(columns.length - 1)}${rowCount + 1}"/>`;
  yield `<sheetViews><sheetView${isRightToLeft ? ' rightToLeft="1"' : ''} tabSelected="1" workbookViewId="0">`;
  yield '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';
  yield `<sheetFormatPr defaultRowHeight="${LINE_HEIGHT}"/><cols>`;
  for (const [index, { width }] of laidOut.entries())
    yield `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`;
  yield '</cols><sheetData>';
  yield rowTag(
    1,
    wrapping.map(({ name }) => name),
  );
  for (const { letters, heading, name } of laidOut) yield textCell(`${letters}1`, heading, name);
  yield '</row>';
  for (let row = 0; row < rowCount; row++) {
    let xml = rowTag(
      row + 2,
      wrapping.map(({ cells }) => cells[row]),
    );
    for (const { cells, letters, text, typed } of laidOut) {
      const [cell, place] = [cells[row], `${letters}${row + 2}`];
      if (typeof cell === 'number') xml += `<c r="${place}" s="${typed}"><v>${cell}</v></c>`;
      else if (cell) xml += textCell(place, text, cell);
    }
    yield `${xml}</row>`;
  }
  // Printed, it is one page wide.
  yield '</sheetData><pageSetup fitToHeight="0"/></worksheet>';
}
