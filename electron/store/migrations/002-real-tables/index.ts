import { randomUUID } from 'node:crypto';
import type { DatabaseSync } from 'node:sqlite';
import { indexCalls } from './calls';
import { convertChats } from './chats';
import { convertFiles } from './files';
import { convertSpending } from './spending';

const TABLES = `
CREATE TABLE projects (id TEXT PRIMARY KEY, name TEXT NOT NULL, body TEXT NOT NULL) STRICT;

ALTER TABLE chats ADD project_id TEXT REFERENCES projects ON DELETE SET NULL;

CREATE TABLE grants (
  server TEXT NOT NULL,
  tool TEXT NOT NULL,
  condition TEXT NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (server, tool, condition)
) STRICT;

CREATE TABLE trusted_servers (server TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT;

CREATE TABLE spending (
  id INTEGER PRIMARY KEY,
  chat_id TEXT REFERENCES chats ON DELETE SET NULL,
  month TEXT,
  provider TEXT NOT NULL,
  model TEXT NOT NULL,
  claude TEXT,
  requests INTEGER NOT NULL,
  input REAL NOT NULL,
  output REAL NOT NULL,
  cache_read REAL NOT NULL,
  cache_write REAL NOT NULL,
  searches REAL NOT NULL
) STRICT;
CREATE INDEX spending_by_chat ON spending (chat_id);
CREATE INDEX spending_by_month ON spending (month);

CREATE TABLE chips (
  position INTEGER PRIMARY KEY,
  chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
  outgoing_id INTEGER REFERENCES outgoing ON DELETE CASCADE,
  id TEXT NOT NULL,
  body TEXT NOT NULL,
  UNIQUE (chat_id, id)
) STRICT;

CREATE INDEX written_files ON entries (id) WHERE kind = 'file';

CREATE TABLE files (
  chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
  name TEXT NOT NULL,
  blob TEXT NOT NULL,
  format TEXT NOT NULL,
  outline TEXT,
  PRIMARY KEY (chat_id, name)
) STRICT;`;

const MOVE_ROWS = `
INSERT INTO projects
SELECT key, value ->> 'name', json_remove(value, '$.name') FROM remembered WHERE topic = 'projects';

UPDATE chats SET project_id = (SELECT id FROM projects WHERE id = options ->> 'project');

INSERT OR IGNORE INTO grants
SELECT value ->> 'server', value ->> 'tool', coalesce(value ->> 'condition', ''), value -> 'subject'
FROM remembered WHERE topic = 'grants';

INSERT INTO trusted_servers SELECT key, value FROM remembered WHERE topic = 'trust';

-- The default for web search is for new chats. One that is older than the switch stays off the web.
UPDATE chats SET options = json_insert(options, '$.webSearch', json('false')) WHERE title != '';`;

const DROP_OLD = `
UPDATE chats SET options = json_remove(options, '$.project', '$.uses');
DELETE FROM remembered WHERE topic IN ('projects', 'grants', 'trust', 'tallies', 'damage', 'sweep') OR topic LIKE 'chips/%';
ALTER TABLE drafts DROP chips;
ALTER TABLE outgoing DROP chips;
DROP TABLE IF EXISTS search;`;

/** Gives projects, grants, spending, chips and a chat's files their own tables, indexes calls, and takes the search index out. */
export function realTables(sqlite: DatabaseSync, home: string): void {
  sqlite.exec("DELETE FROM remembered WHERE topic LIKE 'unindex/%'");
  sqlite.exec(TABLES);
  convertSpending(sqlite);
  convertChats(sqlite, home);
  indexCalls(sqlite);
  sqlite.exec(MOVE_ROWS + DROP_OLD);
  convertFiles(home);
  // Erasing this empty chat compacts the file, which clears what the old index held of deleted chats.
  sqlite
    .prepare('INSERT INTO chats (id, updated_at, deleted) SELECT ?, 0, 1 WHERE EXISTS (SELECT 1 FROM chats)')
    .run(randomUUID());
}
