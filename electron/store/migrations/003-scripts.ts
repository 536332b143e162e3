/** A script's calls are found by their script, and are left out when a chat is opened. */
export const scripts = `
ALTER TABLE calls ADD script_id TEXT;
CREATE INDEX calls_by_script ON calls (script_id, at) WHERE script_id IS NOT NULL;
DROP INDEX calls_by_kind;
CREATE INDEX calls_by_kind ON calls (chat_id, script_id, entry_id, from_view, is_change);`;
