import { constants, DatabaseSync, type SQLOutputValue, type StatementSync } from 'node:sqlite';
import { LIMITS } from '#shared/base/limits';
import { columnCautions } from './describe';
import { FloatNoise } from './float-noise';
import { example } from './reading/columns';
import { addStatistics } from './statistics';
import { addExactSums } from './sums';
import { asInteger, type Cell, quoteName, type Rows, type Table } from './table';

const { SQLITE_SELECT, SQLITE_READ, SQLITE_FUNCTION, SQLITE_RECURSIVE, SQLITE_OK, SQLITE_DENY } = constants;
const READING = new Set([SQLITE_SELECT, SQLITE_READ, SQLITE_FUNCTION, SQLITE_RECURSIVE]);
/** These load code, or take a pointer. */
const UNSAFE_FUNCTIONS = new Set(['load_extension', 'fts3_tokenizer']);
const ONLY_SELECT = 'Only one SELECT can be run, and it can read only this conversation’s tables.';

export interface Answer extends Rows {
  /** About the tables and columns that the query read. */
  cautions: string[];
}

function cellOf(value: SQLOutputValue): Cell {
  if (typeof value === 'bigint') return asInteger(String(value)) ?? value;
  if (typeof value === 'number' && !Number.isFinite(value)) return String(value);
  return value instanceof Uint8Array ? `[${value.length} bytes]` : value;
}

/** Some tables in memory, which can only be read. */
export class TableDatabase {
  readonly #database = new DatabaseSync(':memory:');
  readonly #cautions = new Map<string, { general: string[]; byColumn: Map<string, string> }>();
  /** The cautions that the running query has met, and the first fault in a function's arguments. */
  readonly #met = new Set<string>();
  #fault?: string;
  readonly #cells = new FloatNoise();
  /** For the running query. */
  #noise = this.#cells;

  constructor(tables: Iterable<[name: string, table: Table]>) {
    // Sorting would otherwise spill into temporary files.
    this.#database.exec(`PRAGMA temp_store = MEMORY; PRAGMA hard_heap_limit = ${LIMITS.queryMemoryMb * 1e6}`);
    const onFault = (message: string): void => void (this.#fault ??= message);
    const onStray = (text: string): void =>
      onFault(
        `${example(text)} is not a number, so it cannot be added. Convert such cells, or leave them out and say so.`,
      );
    addExactSums(this.#database, { onStray, onExact: (text) => this.#noise.keep(text) });
    addStatistics(this.#database, { onStray, onFault });
    try {
      for (const [name, table] of tables) this.#load(name, table);
    } catch (error) {
      this.close();
      throw error;
    }
    // The first use of these declares a table, which would be refused below.
    this.#database.exec("SELECT * FROM json_each('[]'), json_tree('[]'); PRAGMA query_only = ON");
    this.#database.setAuthorizer((action, table, detail) => {
      if (action === SQLITE_READ) this.#meet(table ?? '', detail ?? '');
      const isUnsafe = action === SQLITE_FUNCTION && UNSAFE_FUNCTIONS.has(detail ?? '');
      return READING.has(action) && !isUnsafe ? SQLITE_OK : SQLITE_DENY;
    });
  }

  /** The rows up to the limit for a result. */
  query(sql: string): Answer {
    return this.stream(sql, (columns, rows, cautions) => {
      const answer: Answer = { columns, rows: [], isComplete: true, cautions };
      let room: number = LIMITS.queryChars;
      for (const row of rows) {
        for (const cell of row) room -= String(cell).length + 1;
        if (room < 0 || answer.rows.length === LIMITS.queryRows) return { ...answer, isComplete: false };
        answer.rows.push(row);
      }
      return answer;
    });
  }

  /** Hands `take` every row, one at a time. */
  stream<Taken>(
    sql: string,
    take: (columns: string[], rows: Iterable<Cell[]>, cautions: string[]) => Taken,
    values: Cell[] = [],
  ): Taken {
    try {
      const taken = take(...this.#run(sql, values), [...this.#met]);
      if (this.#fault === undefined) return taken;
      throw new Error(this.#fault);
    } catch (error) {
      const { message } = error as Error;
      const reason = /not authorized|authorization denied/.test(message)
        ? ONLY_SELECT
        : message.replace(/^out of memory$/, `It needed more than ${LIMITS.queryMemoryMb} MB of memory.`);
      throw new Error([reason, ...this.#met].join('\n'), { cause: error });
    } finally {
      this.#met.clear();
      this.#fault = undefined;
    }
  }

  close(): void {
    this.#database.close();
  }

  #run(sql: string, values: Cell[]): [columns: string[], rows: Iterable<Cell[]>] {
    const statement = this.#database.prepare(sql);
    this.#noise = new FloatNoise(this.#cells);
    this.#noise.keep(sql);
    const columns = statement.columns().map(({ name }) => name);
    // SQLite would ignore whatever follows the first statement.
    const rest = sql.slice(statement.sourceSQL.length).replace(/--.*|\/\*[^]*?\*\/|[\s;]/g, '');
    if (columns.length === 0 || rest) throw new Error(ONLY_SELECT);
    // SQLite would take NULL for each parameter that is given no value.
    const wanted = (sql.replace(/'[^']*'|"[^"]*"|--.*|\/\*[^]*?\*\//g, '').match(/\?(?!\d)/g) ?? []).length;
    if (values.length < wanted || (values.length === 0 && statement.expandedSQL !== statement.sourceSQL))
      throw new Error('It has a parameter that was given no value.');
    statement.setReadBigInts(true);
    statement.setReturnArrays(true);
    return [columns, this.#rows(statement, values)];
  }

  *#rows(statement: StatementSync, given: Cell[]): Generator<Cell[]> {
    for (const values of statement.iterate(...given))
      yield Object.values(values).map((value) => this.#noise.rounded(cellOf(value)));
  }

  #meet(table: string, column: string): void {
    const { general = [], byColumn } = this.#cautions.get(table) ?? {};
    for (const caution of [...general, byColumn?.get(column)]) if (caution) this.#met.add(caution);
  }

  #load(name: string, table: Table): void {
    const { columns, rowCount, cautions } = table;
    // A column with no declared type converts nothing.
    const declared = columns.map(
      (column) => `${quoteName(column.name)} ${column.type === 'MIXED' ? '' : column.type}`,
    );
    this.#database.exec(`CREATE TABLE ${quoteName(name)} (${declared.join()}); BEGIN`);
    const insert = this.#database.prepare(
      `INSERT INTO ${quoteName(name)} VALUES (${columns.map(() => '?').join()})`,
    );
    for (let row = 0; row < rowCount; row++) insert.run(...columns.map(({ cells }) => cells[row] ?? null));
    this.#database.exec('COMMIT');
    for (const { cells } of columns) for (const cell of cells) this.#cells.keep(cell);
    this.#cautions.set(name, { general: cautions, byColumn: columnCautions(table) });
  }
}
