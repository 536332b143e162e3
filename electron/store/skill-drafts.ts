import type { SkillDraft } from '#shared/chat/skills';
import type { Database } from './sqlite/database';

/** What has been typed in skills' editors and not saved, by the skill's key. */
export class SkillDrafts {
  constructor(private readonly database: Database) {}

  all(): Record<string, SkillDraft> {
    const rows = this.database.all<SkillDraft & { key: string }>('SELECT * FROM skill_drafts');
    return Object.fromEntries(rows.map(({ key, text, base }) => [key, { text, base }]));
  }

  set(key: string, { text, base }: SkillDraft): void {
    this.database.run('INSERT OR REPLACE INTO skill_drafts VALUES (?, ?, ?)', key, text, base);
  }

  remove(key: string): void {
    this.database.run('DELETE FROM skill_drafts WHERE key = ?', key);
  }
}
