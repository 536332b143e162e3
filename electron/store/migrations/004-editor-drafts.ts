export const editorDrafts = `
-- What has been typed in a file's editor since \`version\`, and is not a version yet.
CREATE TABLE file_drafts (
  chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
  version TEXT NOT NULL,
  text TEXT NOT NULL,
  PRIMARY KEY (chat_id, version)
) STRICT;
-- What has been typed in a skill's editor over the text \`base\`, and is not saved yet.
CREATE TABLE skill_drafts (key TEXT PRIMARY KEY, text TEXT NOT NULL, base TEXT NOT NULL) STRICT;`;
