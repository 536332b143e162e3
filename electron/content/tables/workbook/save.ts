import type { TableDatabase } from '../database';
import { writeWorkbook } from './archive';
import { rowsThatFit } from './limits';
import { queryColumn, writtenColumns } from './typing';

/** Saves a table that is only text. Its first row is the heading. */
export function saveWritten([header = [], ...rows]: string[][], path: string): void {
  if (header.length === 0) throw new Error('It has no columns.');
  writeWorkbook(writtenColumns([header, ...rowsThatFit(header, rows)]), path);
}

/** Saves every row of a query's result. `order` lists their indexes, if the person has sorted them. */
export function saveResult(database: TableDatabase, sql: string, path: string, order?: number[]): void {
  const columns = database.stream(sql, (header, stream) => {
    const rows = rowsThatFit(header, stream);
    if (order && order.length !== rows.length) throw new Error('Its rows are not the ones that are shown.');
    const ordered = order?.map((index) => rows[index]) ?? rows;
    return header.map((name, index) =>
      queryColumn(
        name,
        ordered.map((row) => row?.[index] ?? null),
      ),
    );
  });
  writeWorkbook(columns, path);
}
