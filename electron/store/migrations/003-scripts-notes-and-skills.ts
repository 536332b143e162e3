export const scriptsNotesAndSkills = `
-- A script's calls are found by their script, and are left out when a chat is opened.
ALTER TABLE calls ADD script_id TEXT;
CREATE INDEX calls_by_script ON calls (script_id, at) WHERE script_id IS NOT NULL;
DROP INDEX calls_by_kind;
CREATE INDEX calls_by_kind ON calls (chat_id, script_id, entry_id, from_view, is_change);

CREATE TABLE notes (
  id TEXT PRIMARY KEY,
  text TEXT NOT NULL,
  at INTEGER NOT NULL,
  project_id TEXT REFERENCES projects ON DELETE CASCADE,
  state TEXT NOT NULL,
  chat_id TEXT,
  changed_at INTEGER NOT NULL,
  undone_in TEXT
) STRICT;

CREATE TABLE skill_grants (server TEXT NOT NULL, uri TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (server, uri)) STRICT;`;
