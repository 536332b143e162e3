import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { ROOT } from '../support/servers.ts';
import { seed } from './data.ts';

const CHAT_SIZE = 100;
const ORIGINALS = { english: 180, japanese: 20 };

const SENTENCES = Object.values(
  JSON.parse(readFileSync(join(ROOT, 'node_modules/typescript/lib/ja/diagnosticMessages.generated.json'))),
);
let next = 0;
const japanese = (words) =>
  Array.from({ length: words / 20 }, () => SENTENCES[next++ % SENTENCES.length]).join('');

const COPIES =
  'WITH copies (copy) AS (VALUES (1) UNION ALL SELECT copy + 1 FROM copies WHERE copy < :copies)';
const copiedId = (column) => `substr(${column}, 1, 32) || format('%04d', copy)`;
const INSERTS = [
  `INSERT INTO chats (id, title, updated_at, leaf_id)
   SELECT ${copiedId('id')}, title, updated_at, leaf_id + copy * :size FROM copies CROSS JOIN chats`,
  `INSERT INTO entries
   SELECT id + copy * :size, ${copiedId('chat_id')}, parent_id + copy * :size, created_at, kind, body
   FROM copies CROSS JOIN originals`,
  'INSERT INTO texts SELECT id + copy * :size, created_at, text FROM copies CROSS JOIN originals',
  "INSERT INTO search (rowid, text) SELECT id + copy * :size, text || '  ' FROM copies CROSS JOIN originals",
];

/**
 * Stores this many messages, a tenth of them in Japanese. The product writes the first 20,000 and SQLite copies those,
 * which is several times quicker. The index is left in about as many segments as daily use leaves it.
 */
export async function seedMany(home, messages) {
  await seed(home, Array(ORIGINALS.english).fill(CHAT_SIZE));
  await seed(home, Array(ORIGINALS.japanese).fill(CHAT_SIZE), japanese);
  const size = (ORIGINALS.english + ORIGINALS.japanese) * CHAT_SIZE;
  const database = new DatabaseSync(join(home, 'trefoil.db'));
  const configure = (options) => {
    for (const [name, value] of Object.entries(options))
      database.exec(`INSERT INTO search (search, rank) VALUES ('${name}', ${value})`);
  };
  database.prepare('ATTACH ? AS words').run(join(home, 'search.db'));
  database.exec(
    'PRAGMA words.synchronous = OFF; PRAGMA journal_mode = DELETE; PRAGMA synchronous = OFF; PRAGMA cache_size = -100000; PRAGMA temp_store = MEMORY',
  );
  database.exec('CREATE TEMP TABLE originals AS SELECT * FROM entries JOIN texts USING (id)');
  configure({ automerge: 0, crisismerge: 64, hashsize: 2 ** 26 });
  for (const insert of INSERTS)
    database.prepare(`${COPIES} ${insert}`).run({ copies: BigInt(messages / size - 1), size: BigInt(size) });
  configure({ automerge: 4, crisismerge: 16, hashsize: 2 ** 20 });
  database.close();
  // Or the app would make its daily copy during the searches.
  await seed(home, [2]);
}
