import type { ModelUse } from '#shared/model/spending';
import type { Database } from './sqlite/database';

export interface Charge {
  /** Absent for a server's sampling outside any chat. Erasing a chat takes its id off, so the month keeps its total. */
  chatId?: string;
  /** Absent for an imported chat, which was paid for elsewhere. */
  month?: string;
  use: ModelUse;
}

const SUMS = `
  SELECT provider, model, max(claude) AS claude, sum(requests) AS requests, sum(input) AS input, sum(output) AS output,
    sum(cache_read) AS cacheRead, sum(cache_write) AS cacheWrite, sum(searches) AS searches
  FROM spending`;

/** By the local calendar. */
export function monthOf(time: number): string {
  const date = new Date(time);
  return `${date.getFullYear()}-${date.getMonth() + 1}`;
}

export function columnsOf({ chatId, month, use }: Charge): (string | number | null)[] {
  const { requests, input, output, cacheRead, cacheWrite, searches = 0 } = use;
  const owner = [chatId ?? null, month ?? null, use.provider, use.model, use.claude ?? null];
  return [...owner, requests, input, output, cacheRead, cacheWrite, searches];
}

/** The tokens that providers have reported, with a row for each report. */
export class Spending {
  constructor(private readonly database: Database) {}

  /** By provider and model. */
  total(by: 'chat_id' | 'month', value: string): ModelUse[] {
    return this.database
      .all<Omit<ModelUse, 'claude'> & { claude: string | null }>(
        `${SUMS} WHERE ${by} = ? GROUP BY provider, model ORDER BY min(id)`,
        value,
      )
      .map(({ claude, searches, ...use }) => ({
        ...use,
        ...(claude && { claude }),
        ...(searches && { searches }),
      }));
  }

  add(charge: Charge): void {
    this.database.run(
      'INSERT INTO spending VALUES (NULL, (SELECT id FROM chats WHERE id = ?), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
      ...columnsOf(charge),
    );
  }
}
