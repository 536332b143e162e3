import { ArrowDown, ArrowUp } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { directionOf } from '#shared/text/direction';
import { count } from '#shared/text/format';
import { classes } from '../../ui/classes';
import { type Alignment, Row, Run } from './Rows';
import { type Sort, sorted } from './sorting';
import { TableActions } from './TableActions';

/** A table with more cells than this renders only the rows that are near the screen. */
const WHOLE_CELLS = 400;
const RUN_CELLS = 100;
const SAMPLED_ROWS = 5;
const COUNTED_FROM_ROWS = 10;

interface DataTableProps {
  header: string[];
  /** A row may have more cells than the header, or fewer. */
  rows: string[][];
  alignments?: (Alignment | undefined)[];
  renderCell?: (cell: string) => ReactNode;
  /** What is sorted, copied and saved of a cell that holds marks. */
  textOf?: (cell: string) => string;
  /** It is data, not prose: it scrolls in a box, and its buttons always show. */
  isBoxed?: boolean;
  /** Where `rows` are only some, the SQL that gives them all. */
  everyRow?: string;
  /** Where `rows` are all of a query's result, the SQL that gives them with their types. */
  typedRows?: string;
}

function nextSort(sort: Sort | undefined, column: number): Sort | undefined {
  if (sort?.column !== column) return { column, order: 'ascending' };
  return sort.order === 'ascending' ? { column, order: 'descending' } : undefined;
}

/** The longest cell of each column. */
function longestOf(header: string[], rows: string[][]): string[] {
  const longest = header.map(() => '');
  for (const row of rows)
    for (let column = 0; column < row.length; column++) {
      const cell = row[column] ?? '';
      if (cell.length > (longest[column]?.length ?? -1)) longest[column] = cell;
    }
  return longest;
}

export function DataTable({
  header,
  rows,
  alignments: given = [],
  renderCell = String,
  textOf = String,
  isBoxed,
  everyRow,
  typedRows,
}: DataTableProps): ReactNode {
  const [sort, setSort] = useState<Sort>();
  const shown = useMemo(() => (sort ? sorted(rows, sort, textOf) : rows), [rows, sort, textOf]);
  const longest = useMemo(() => longestOf(header, rows), [header, rows]);
  // A header in Arabic or Hebrew decides by itself, since the cells below may well be names in English.
  const isRightToLeft = [header, [header, ...rows.slice(0, SAMPLED_ROWS)].flat()].some(
    (cells) => directionOf(cells.join(' ')) === 'rtl',
  );
  const alignments = longest.map((_, column) => given[column] ?? (isRightToLeft ? 'right' : 'left'));
  const isLong = rows.length * longest.length > WHOLE_CELLS;
  const runLength = Math.ceil(RUN_CELLS / Math.max(1, longest.length));
  const starts = Array.from({ length: Math.ceil(rows.length / runLength) }, (_, index) => index * runLength);
  const cells = (): string[][] =>
    [header, ...shown].map((row) => longest.map((_, column) => textOf(row[column] ?? '')));
  const order = (): number[] => {
    const indexes = new Map(rows.map((row, index) => [row, index]));
    return shown.flatMap((row) => indexes.get(row) ?? []);
  };
  const Arrow = sort?.order === 'descending' ? ArrowDown : ArrowUp;
  return (
    <div className={classes('data-table', isBoxed && 'boxed')} dir={isRightToLeft ? 'rtl' : 'ltr'}>
      <div className="scroller">
        <table aria-rowcount={rows.length + 1}>
          <thead>
            <tr aria-rowindex={1}>
              {alignments.map((alignment, column) => (
                <th
                  key={column}
                  data-align={alignment}
                  aria-sort={sort?.column === column ? sort.order : undefined}
                >
                  <button
                    type="button"
                    title="Sort"
                    dir={directionOf(header[column] ?? '')}
                    onClick={() => setSort(nextSort(sort, column))}
                  >
                    {renderCell(header[column] ?? '')}
                    {sort?.column === column ? <Arrow aria-hidden /> : <ArrowUp aria-hidden />}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          {starts.map((from, index) => (
            <Run
              key={index}
              rows={shown}
              from={from}
              length={Math.min(runLength, rows.length - from)}
              isKept={!isLong || index === 0 || index === starts.length - 1}
              alignments={alignments}
              renderCell={renderCell}
              textOf={textOf}
            />
          ))}
          {isLong && (
            // Never seen. It holds the columns' widths steady as rows come and go.
            <tfoot aria-hidden className="collapse">
              <Row cells={longest} alignments={alignments} renderCell={renderCell} />
            </tfoot>
          )}
        </table>
      </div>
      <div className="actions">
        <TableActions cells={cells} order={order} everyRow={everyRow} typedRows={typedRows} />
        {rows.length >= COUNTED_FROM_ROWS && (
          <span dir="ltr" className="px-1.5">
            {count(rows.length, 'row')}
          </span>
        )}
      </div>
    </div>
  );
}
