import type { DefinedTable } from '../../tables/table';
import type { Archive } from '../office/archive';
import type { Findings } from '../office/findings';
import { attribute, type Element, elementsIn, find, isTrue, lineOf, scan, textOf } from '../office/xml';
import { general, type NumberFormat, numberFormats } from './number-formats';
import { addsUpColumn, columnOf } from './references';
import { type Cell, columnName, type Sheet, SheetWriter } from './sheet';
import { SumChecker } from './stale-sums';

interface Workbook {
  archive: Archive;
  findings: Findings;
  strings: string[];
  formats: NumberFormat[];
  /** For each cell style. */
  isStruck: boolean[];
}

const UNCALCULATED =
  'Some formulas were saved without their values, and are sent as formulas. Saving it from a spreadsheet program adds the values.';

/** Excel writes a control character as `_x000D_`. */
function unescaped(text: string): string {
  return text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

function stringOf(element: Element): string {
  return unescaped(find(element, 't', 'rPh').map(textOf).join(''));
}

function cellOf(cell: Element, { strings, formats, findings }: Workbook): Cell | undefined {
  const { t: type, s: style = 0 } = cell.attributes;
  if (type === 'inlineStr') return { shown: stringOf(cell) };
  const [stored] = find(cell, 'v');
  const value = stored && textOf(stored);
  if (!value) {
    const [formula] = find(cell, 'f');
    if (!formula || (stored && type === 'str')) return undefined;
    findings.lose(UNCALCULATED);
    return { shown: `=${textOf(formula)}` };
  }
  if (type === 's') return { shown: strings[Number(value)] ?? '' };
  if (type === 'b') return { shown: isTrue(value) ? 'TRUE' : 'FALSE' };
  if (type && type !== 'n') return { shown: unescaped(value) };
  return (formats[Number(style)] ?? general)(Number(value));
}

function readCells(path: string, sheet: SheetWriter, workbook: Workbook): void {
  const targets = new Map(workbook.archive.relationships(path).map(({ id, target }) => [id, target]));
  let number = 0;
  /** A formula that was filled across is written only in its first cell. */
  const sharedSums = new Set<string | undefined>();
  const sums = new SumChecker();
  const checkSum = (cell: Element, column: number, formula?: Element): void => {
    const [stored] = find(cell, 'v');
    if (!stored || (cell.attributes.t ?? 'n') !== 'n') return;
    const sum = sums.add(number, column, Number(textOf(stored)), formula && textOf(formula));
    if (formula && sum !== undefined)
      workbook.findings.lose(
        `Cell ${columnName(column)}${number} was saved as ${textOf(stored)}, but its formula ${textOf(formula)} comes to ${sum}.`,
      );
  };
  scan(workbook.archive.part(path), {
    row(row) {
      number = Number(row.attributes.r ?? number + 1);
      if (isTrue(row.attributes.hidden)) sheet.hide('rows', number, number);
      const cells: Cell[] = [];
      let column = -1;
      let hasSumFormula = false;
      for (const element of find(row, 'c')) {
        column = element.attributes.r ? columnOf(element.attributes.r) : column + 1;
        const formulas = find(element, 'f');
        for (const formula of formulas) {
          const { si } = formula.attributes;
          if (!sharedSums.has(si) && !addsUpColumn(textOf(formula), number, column)) continue;
          hasSumFormula = true;
          if (si !== undefined) sharedSums.add(si);
        }
        checkSum(element, column, formulas[0]);
        const cell = cellOf(element, workbook);
        if (cell && (cell.shown || cell.exact !== undefined)) cells[column] = cell;
        if (cell?.shown && workbook.isStruck[Number(element.attributes.s ?? 0)]) sheet.strike(number);
        // A picture that is placed in a cell is stored as an error with metadata.
        if (element.attributes.vm && element.attributes.t === 'e')
          cells[column] = { shown: workbook.findings.omit('picture') };
      }
      sheet.addRow(number, cells, hasSumFormula);
    },
    col({ attributes: { hidden, min, max } }) {
      if (isTrue(hidden)) sheet.hide('columns', Number(min) - 1, Number(max) - 1);
    },
    mergeCell: ({ attributes: { ref = '' } }) => sheet.merges.push(ref),
    hyperlink(link) {
      const address = targets.get(attribute(link, ':id') ?? '');
      if (address) sheet.notes.push(`Link in ${link.attributes.ref}: ${address}`);
    },
  });
}

function definedTable({
  attributes: { ref = '', headerRowCount = '1', totalsRowCount = '0' },
}: Element): DefinedTable[] {
  const [, left, top, right = '', bottom] = /^([A-Z]+)(\d+):([A-Z]+)(\d+)$/.exec(ref) ?? [];
  if (!left) return [];
  const [headings, totals] = [Number(headerRowCount), Number(totalsRowCount)];
  return [
    {
      top: Number(top),
      bottom: Number(bottom),
      left: columnOf(left),
      right: columnOf(right),
      headings,
      totals,
    },
  ];
}

function readSurroundings(
  path: string,
  { notes, defined }: SheetWriter,
  { archive, findings }: Workbook,
): void {
  for (const { type, target } of archive.relationships(path)) {
    if (type === 'oleObject' || type === 'package') notes.push(findings.omit('object'));
    if (type === 'table') defined.push(...elementsIn(archive.part(target), 'table').flatMap(definedTable));
    if (type === 'comments')
      for (const comment of elementsIn(archive.part(target), 'comment'))
        notes.push(`Comment on ${comment.attributes.ref}: ${stringOf(comment)}`);
    if (type !== 'drawing') continue;
    scan(archive.part(target), {
      Fallback: () => undefined,
      pic: (picture) =>
        notes.push(findings.omit('picture', find(picture, 'cNvPr').map((one) => attribute(one, 'descr'))[0])),
      txBody: (box) => lineOf(box) && notes.push(`Text box: ${lineOf(box)}`),
      relIds: () => notes.push(findings.omit('object', 'a diagram')),
      chart() {
        notes.push(findings.omitChartOfCells());
      },
    });
  }
}

function struckStyles(styles?: Uint8Array): boolean[] {
  const within = (list: string, name: string): Element[] =>
    elementsIn(styles, list).flatMap((one) => find(one, name));
  const fonts = within('fonts', 'font').map((font) =>
    find(font, 'strike').some(({ attributes }) => isTrue(attributes.val ?? '1')),
  );
  return within('cellXfs', 'xf').map(({ attributes }) => fonts[Number(attributes.fontId)] ?? false);
}

export function readXlsx(archive: Archive, findings: Findings): Sheet[] {
  const { mainPath } = archive;
  const main = archive.part(mainPath);
  const countsFrom1904 = elementsIn(main, 'workbookPr').some(({ attributes }) => isTrue(attributes.date1904));
  const styles = archive.part(archive.related(mainPath, 'styles')[0]);
  const formats = numberFormats(styles, countsFrom1904);
  const strings: string[] = [];
  scan(archive.part(archive.related(mainPath, 'sharedStrings')[0]), {
    si: (one) => strings.push(stringOf(one)),
  });
  const workbook = { archive, findings, strings, formats, isStruck: struckStyles(styles) };
  const paths = new Map(archive.relationships(mainPath).map(({ id, target }) => [id, target]));
  const used = { characters: 0 };
  return elementsIn(main, 'sheet').map((element) => {
    const name = unescaped(attribute(element, 'name') ?? '');
    const sheet = new SheetWriter(name, (element.attributes.state ?? 'visible') !== 'visible', used);
    const path = paths.get(attribute(element, ':id') ?? '') ?? '';
    if (!archive.part(path)) findings.lose(`The sheet “${name}” is missing from the file.`);
    readCells(path, sheet, workbook);
    readSurroundings(path, sheet, workbook);
    return sheet.finish();
  });
}
