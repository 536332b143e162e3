export const fileDrafts = `
-- What has been typed in a file's editor since \`version\`, and is not a version yet.
CREATE TABLE file_drafts (
  chat_id TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
  version TEXT NOT NULL,
  text TEXT NOT NULL,
  PRIMARY KEY (chat_id, version)
) STRICT;`;
