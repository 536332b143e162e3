import { DatabaseSync } from 'node:sqlite';
import { onTestFinished, vi } from 'vitest';

/** Call it before the app starts. It gives a way to limit trefoil.db's pages, which SQLite treats exactly as a full disk. */
export function pageLimiter() {
  const exec = vi.spyOn(DatabaseSync.prototype, 'exec');
  onTestFinished(() => exec.mockRestore());
  // The search index has a connection too, which may open at any time.
  const isMain = (sqlite) => sqlite.isOpen && sqlite.location()?.endsWith('trefoil.db');
  return (pages) => exec.mock.contexts.findLast(isMain).exec(`PRAGMA max_page_count = ${pages}`);
}
