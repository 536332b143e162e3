import type { Archive } from '../office/archive';
import type { Findings } from '../office/findings';
import { attribute, type Element, find, lineOf, scan, textOf } from '../office/xml';
import { addsUpColumn } from './references';
import { type Cell, columnName, numberCell, type Sheet, SheetWriter } from './sheet';

/** The most that a spreadsheet program has. A file says "repeat to the edge" with numbers near these. */
const MOST = { columns: 16_384, rows: 16_777_216 };

function amount({ attributes }: Element, what: 'columns' | 'rows', how: 'repeated' | 'spanned'): number {
  return Math.min(MOST[what], Number(attributes[`table:number-${what}-${how}`] ?? 1));
}

const isHidden = ({ attributes }: Element): boolean =>
  (attributes['table:visibility'] ?? 'visible') !== 'visible';

/** The file holds each cell's text as it was shown, beside its value. */
function cellOf({ attributes }: Element, shown: string): Cell {
  const type = attributes['calcext:value-type'] ?? attributes['office:value-type'];
  const value = attributes['office:value'];
  if (value !== undefined && type !== 'error' && type !== 'string')
    return numberCell(shown || value, Number(value));
  const date = attributes['office:date-value']?.replace('T00:00:00', '').replace('T', ' ');
  const time = attributes['office:time-value']?.replace(/^(-?)PT(\d+)H(\d+)M([\d.]+)S$/, '$1$2:$3:$4');
  const exact = date ?? time;
  return { shown: shown || (exact ?? ''), exact };
}

class OdsReader {
  readonly #sheets: SheetWriter[] = [];
  readonly #hiddenStyles = new Set<string | undefined>();
  readonly #struckStyles = new Set<string | undefined>();
  readonly #used = { characters: 0 };
  #next = { row: 1, column: 0 };

  constructor(
    private readonly archive: Archive,
    private readonly findings: Findings,
  ) {}

  read(): Sheet[] {
    scan(
      this.archive.part('content.xml'),
      {
        style: (style) => {
          if (find(style, 'table-properties').some((one) => attribute(one, ':display') === 'false'))
            this.#hiddenStyles.add(attribute(style, 'style:name'));
          if (
            find(style, 'text-properties').some(
              (one) => (attribute(one, ':text-line-through-style') ?? 'none') !== 'none',
            )
          )
            this.#struckStyles.add(attribute(style, 'style:name'));
        },
        'table-column': (column) => {
          const first = this.#next.column;
          this.#next.column += amount(column, 'columns', 'repeated');
          if (isHidden(column)) this.#sheet.hide('columns', first, this.#next.column - 1);
        },
        'table-row': (row) => this.#row(row),
        shapes: (shapes) => find(shapes, 'frame', 'p').forEach((one) => this.#drawing(one)),
        // Copies of other files' cells, which are not sheets.
        'dde-links': () => undefined,
      },
      {
        table: (table) => {
          const hidden = this.#hiddenStyles.has(attribute(table, ':style-name'));
          this.#sheets.push(new SheetWriter(attribute(table, 'table:name') ?? '', hidden, this.#used));
          this.#next = { row: 1, column: 0 };
        },
      },
    );
    return this.#sheets.map((sheet) => sheet.finish());
  }

  get #sheet(): SheetWriter {
    const sheet = this.#sheets.at(-1);
    if (!sheet) throw new Error('A row is outside any sheet.');
    return sheet;
  }

  #row(row: Element): void {
    const first = this.#next.row;
    const end = (this.#next.row += amount(row, 'rows', 'repeated'));
    if (isHidden(row)) this.#sheet.hide('rows', first, end - 1);
    const cells: Cell[] = [];
    let column = 0;
    let hasSumFormula = false;
    for (const element of find(row, 'table-cell', 'covered-table-cell')) {
      const cell = this.#cell(element, first, column);
      hasSumFormula ||= addsUpColumn(attribute(element, 'table:formula') ?? '', first, column);
      if (cell.shown && this.#struckStyles.has(attribute(element, 'table:style-name')))
        this.#sheet.strike(first);
      const next = Math.min(MOST.columns, column + amount(element, 'columns', 'repeated'));
      if (cell.shown) for (; column < next; column++) cells[column] = cell;
      column = next;
    }
    if (cells.length > 0)
      for (let number = first; number < end; number++) this.#sheet.addRow(number, cells, hasSumFormula);
  }

  #cell(element: Element, row: number, column: number): Cell {
    const { merges, notes } = this.#sheet;
    const place = (): string => `${columnName(column)}${row}`;
    const across = amount(element, 'columns', 'spanned');
    const down = amount(element, 'rows', 'spanned');
    if (across * down > 1) merges.push(`${place()}:${columnName(column + across - 1)}${row + down - 1}`);
    const lines: string[] = [];
    for (const child of element.children) {
      if (typeof child === 'string') continue;
      if (child.name === 'annotation') notes.push(`Comment on ${place()}: ${lineOf(child)}`);
      else if (child.name === 'frame') this.#drawing(child);
      else if (child.name !== 'p') find(child, 'frame', 'p').forEach((one) => this.#drawing(one));
      else {
        lines.push(textOf(child));
        for (const link of find(child, 'a')) notes.push(`Link in ${place()}: ${attribute(link, ':href')}`);
      }
    }
    return cellOf(element, lines.join('\n').trim());
  }

  /** A frame, or a paragraph of some other shape. */
  #drawing(drawing: Element): void {
    const { notes } = this.#sheet;
    const [content] = find(drawing, 'object', 'object-ole', 'image');
    const text = drawing.name === 'p' ? textOf(drawing) : lineOf(drawing);
    if (content?.name === 'image')
      notes.push(this.findings.omit('picture', find(drawing, 'desc').map(textOf)[0]));
    else if (content) {
      const isChart = this.archive.objectAt(attribute(content, ':href')) === 'chart';
      notes.push(isChart ? this.findings.omitChartOfCells() : this.findings.omit('object'));
    } else if (text) notes.push(`Text box: ${text}`);
  }
}

export function readOds(archive: Archive, findings: Findings): Sheet[] {
  return new OdsReader(archive, findings).read();
}
