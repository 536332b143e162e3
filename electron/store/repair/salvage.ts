import type { DatabaseSync, SQLInputValue } from 'node:sqlite';
import { tryParseJson } from '#shared/json/json';
import { isDamage } from '../sqlite/faults';

const JSON_COLUMNS = ['body', 'options', 'value', 'chips'];

type Row = Record<string, SQLInputValue>;

const isReadable = (row: Row): boolean =>
  JSON_COLUMNS.every((name) => typeof row[name] !== 'string' || tryParseJson(row[name]) !== undefined);

/** A table's own leaves, and the pages that nothing leads to any more, which may be its leaves too. */
const PAGES = `
  WITH RECURSIVE pages(page) AS (SELECT 2 UNION ALL SELECT page + 1 FROM pages WHERE page < (SELECT * FROM pragma_page_count))
  SELECT page FROM pages EXCEPT SELECT pageno FROM dbstat WHERE name != ? OR pagetype != 'leaf'`;

/** False if the reading met damage. */
function survives(read: () => void): boolean {
  try {
    read();
    return true;
  } catch (error) {
    if (!isDamage(error)) throw error;
    return false;
  }
}

/** Reads each page as if it were the whole table, so that a lost page above it does not hide its rows. The file is not changed. */
function* rowsByPage(from: DatabaseSync, table: string): Generator<Row> {
  const pages = from.prepare(PAGES).all(table);
  for (const { page = null } of pages) {
    from.exec('BEGIN');
    from.prepare('UPDATE sqlite_schema SET rootpage = ? WHERE name = ?').run(page, table);
    from.exec('PRAGMA writable_schema = RESET; PRAGMA writable_schema = ON');
    const rows: Row[] = [];
    survives(() => {
      const select = from.prepare(`SELECT * FROM ${table} WHERE rowid = ?`);
      // One by one, since a long row goes on in other pages.
      for (const { id = null } of from.prepare(`SELECT rowid AS id FROM ${table} NOT INDEXED`).all())
        survives(() => rows.push(...select.all(id)));
    });
    from.exec('ROLLBACK');
    yield* rows;
  }
}

/** Copies every row of a table that can still be read and is not there already. False if some may not have been. */
export function salvage(from: DatabaseSync, to: DatabaseSync, table: string): boolean {
  const columns = to.prepare(`SELECT * FROM ${table}`).columns();
  const insert = to.prepare(`INSERT OR IGNORE INTO ${table} VALUES (${columns.map(() => '?').join()})`);
  let unreadable = 0;
  const reachedEnd = survives(() => {
    for (const row of from.prepare(`SELECT * FROM ${table} NOT INDEXED`).iterate())
      if (isReadable(row)) insert.run(...Object.values(row));
      else unreadable++;
  });
  if (reachedEnd) return unreadable === 0;
  // A stray page may be another table's. Its rows then lack a column, which is ignored, or have one of the wrong type.
  const fits = (row: Row): boolean =>
    columns.every(
      ({ name, type }) => row[name] === null || (type === 'TEXT') === (typeof row[name] === 'string'),
    );
  for (const row of rowsByPage(from, table))
    if (fits(row) && isReadable(row)) insert.run(...Object.values(row));
  return false;
}
