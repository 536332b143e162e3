import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const PAGE_BYTES = 4_096;

/** The first column of each row. */
export function query(path, sql) {
  // Playwright's Node has no SQLite, and uses only the functions that do without it.
  const sqlite = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path);
  const rows = sqlite.prepare(sql).all();
  sqlite.close();
  return rows.map((row) => Object.values(row)[0]);
}

export function zeroPageNumber(path, page) {
  writeFileSync(path, readFileSync(path).fill(0, (page - 1) * PAGE_BYTES, page * PAGE_BYTES));
}

/** `type` is `leaf`, `internal` or `overflow`. The database must be closed. */
export function zeroPage(path, table, type = 'leaf', place = 0) {
  const page = query(path, `SELECT pageno FROM dbstat WHERE name = '${table}' AND pagetype = '${type}'`).at(
    place,
  );
  if (!page) throw new Error(`${table} has no such page.`);
  zeroPageNumber(path, page);
}

export function zeroPageHolding(path, text) {
  zeroPageNumber(path, Math.floor(readFileSync(path).indexOf(text) / PAGE_BYTES) + 1);
}

/** Closing a file would drop this process's locks on it, so the one that holds only locks is not read. */
export function filesMatching(home, pattern) {
  return readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile() && !file.name.endsWith('-shm'))
    .filter((file) => pattern.test(readFileSync(join(file.parentPath, file.name), 'utf8')))
    .map(({ name }) => name);
}
