export const initial = `
CREATE TABLE chats (
  id TEXT PRIMARY KEY,
  title TEXT NOT NULL DEFAULT '',
  updated_at INTEGER NOT NULL,
  leaf_id INTEGER,
    pinned INTEGER NOT NULL DEFAULT 0,
    deleted INTEGER NOT NULL DEFAULT 0,
  options TEXT NOT NULL DEFAULT '{}'
) STRICT;
CREATE INDEX chats_by_time ON chats (updated_at);

CREATE TABLE entries (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
  parent_id INTEGER,
  created_at INTEGER NOT NULL,
  kind TEXT NOT NULL,
  body TEXT NOT NULL
) STRICT;
CREATE INDEX entries_by_parent ON entries (chat_id, parent_id);

CREATE VIRTUAL TABLE search USING fts5 (text, tokenize = 'trigram case_sensitive 1', columnsize = 0);
  INSERT INTO search (search, rank) VALUES ('secure-delete', 1);

  CREATE TABLE calls (
  id TEXT PRIMARY KEY,
  chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
  entry_id INTEGER NOT NULL,
  state TEXT NOT NULL,
  body TEXT NOT NULL
) STRICT;
CREATE INDEX calls_by_entry ON calls (chat_id, entry_id);
CREATE INDEX open_calls ON calls (state) WHERE state IN ('queued', 'asking', 'running');

CREATE TABLE links (
  chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
  uri TEXT NOT NULL,
  server TEXT NOT NULL,
  PRIMARY KEY (chat_id, uri, server)
) STRICT;

CREATE TABLE drafts (
  chat_id TEXT PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
  text TEXT NOT NULL DEFAULT '',
  chips TEXT NOT NULL DEFAULT '[]'
) STRICT;

CREATE TABLE outgoing (
  id INTEGER PRIMARY KEY,
  chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
  text TEXT NOT NULL,
  chips TEXT NOT NULL
) STRICT;

CREATE TABLE streams (
  chat_id TEXT PRIMARY KEY REFERENCES chats ON DELETE CASCADE,
  text TEXT NOT NULL
) STRICT;

CREATE TABLE remembered (
  topic TEXT NOT NULL,
  key TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (topic, key)
) STRICT;
`;
