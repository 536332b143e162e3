import type { Database } from './sqlite/database';

/** An "Always allow" for a server's skill: its files as they were then, from a server as it was started. */
export interface SkillGrant {
  launch: string;
  /** Each file's digest, by its path. */
  digests: Record<string, string>;
}

export class SkillGrants {
  constructor(private readonly database: Database) {}

  get(server: string, uri: string): SkillGrant | undefined {
    return this.database.get<{ body: SkillGrant }>(
      'SELECT body FROM skill_grants WHERE server = ? AND uri = ?',
      server,
      uri,
    )?.body;
  }

  set(server: string, uri: string, grant: SkillGrant): void {
    this.database.run('INSERT OR REPLACE INTO skill_grants VALUES (?, ?, ?)', server, uri, grant);
  }

  remove(server: string, uri: string): void {
    this.database.run('DELETE FROM skill_grants WHERE server = ? AND uri = ?', server, uri);
  }
}
