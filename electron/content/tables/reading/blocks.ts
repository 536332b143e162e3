import {
  departures,
  filled,
  hasValue,
  isSame,
  isTitle,
  type Kind,
  kindOf,
  type Line,
  shapeOf,
  usualFill,
} from './lines';

export const MOST_TABLES = 20;
const MOST_HEADING_ROWS = 3;

function splitAtGaps(lines: Line[]): Line[][] {
  const runs: Line[][] = [];
  for (const line of lines) {
    if (line.followsGap || runs.length === 0) runs.push([]);
    runs.at(-1)?.push(line);
  }
  return runs;
}

/** The first row that is more than a title, if it has words over the values of the rows below. */
function headingOf(run: Line[]): Line | undefined {
  const at = run.findIndex((line) => !isTitle(line));
  const [first, below] = [run[at], run.slice(at + 1)];
  if (!first || below.length === 0 || hasValue(first)) return undefined;
  const isOverValues = (kind: Kind, column: number): boolean =>
    kind === 'value' && kindOf(first.cells[column]) === 'text';
  return shapeOf(below).some(isOverValues) ? first : undefined;
}

class Block {
  readonly lines: Line[];
  readonly #heading?: Line;
  #shape: Kind[] = [];
  #shapedAt = 0;

  constructor(run: Line[]) {
    this.lines = run;
    this.#heading = headingOf(run);
  }

  /** A gap alone ends nothing: what follows it must also have headings or a title of its own, or another shape. */
  isContinuedBy(run: Line[], heedsTitles: boolean): boolean {
    const { lines } = this;
    const heading = headingOf(run);
    if (heading && heedsTitles && run[0] !== heading && run[0]?.cells.join() !== lines[0]?.cells.join())
      return false;
    if (heading) return isSame(heading, this.#heading ?? lines[0] ?? heading);
    const [usual, last] = [usualFill(run), lines.at(-1)];
    if (last && lines.length <= MOST_HEADING_ROWS && !hasValue(last) && filled(last).length >= usual)
      return true;
    // Measuring again only when the block has doubled keeps a file of many gaps linear.
    if (lines.length >= 2 * this.#shapedAt) {
      const start = this.#heading ? lines.indexOf(this.#heading) + 1 : 0;
      [this.#shape, this.#shapedAt] = [shapeOf(lines.slice(start)), lines.length];
    }
    const shape = this.#shape;
    const expected = shape.filter((kind) => kind !== 'blank').length;
    if (usual > expected && run.length > lines.length) return false;
    // A row with values may be a record with a blank or a subtotal. Its own signs decide that.
    const fits = (line: Line): boolean =>
      departures(line, shape).length === 0 ||
      shape.some((kind, column) => kind === 'value' && kindOf(line.cells[column]) === 'value');
    return run.some(fits);
  }
}

function divide(lines: Line[], heedsTitles: boolean): Line[][] {
  const blocks: Block[] = [];
  for (const run of splitAtGaps(lines)) {
    const last = blocks.at(-1);
    if (last?.isContinuedBy(run, heedsTitles)) for (const line of run) last.lines.push(line);
    else blocks.push(new Block(run));
  }
  return blocks.map((block) => block.lines);
}

/** Divides a file at the gaps where one table ends and something else begins. Too many titles are only a report's pages. */
export function blocksOf(lines: Line[]): Line[][] {
  const blocks = divide(lines, true);
  return blocks.length > MOST_TABLES ? divide(lines, false) : blocks;
}
