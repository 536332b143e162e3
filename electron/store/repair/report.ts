import { count, truncate } from '#shared/text/format';

/** What a repair could not read. */
export interface Losses {
  tables: string[];
  /** When the daily copy that stood in for them was made. */
  copiedAt?: Date;
  /** The titles of the chats that still lack messages. */
  chats: string[];
}

const NAMED_CHATS = 3;
const MOST_KINDS = 3;
const CONTENTS: Partial<Record<string, string>> = {
  chats: 'chats’ titles and choices',
  entries: 'messages',
  calls: 'tool calls',
  projects: 'projects',
  spending: 'costs',
  grants: 'permissions',
  trusted_servers: 'permissions',
  skill_grants: 'permissions',
  notes: 'notes',
  files: 'files',
  drafts: 'drafts',
  chips: 'drafts',
  outgoing: 'drafts',
  file_drafts: 'drafts',
  skill_drafts: 'drafts',
};

const list = (items: Iterable<string>): string => new Intl.ListFormat('en-GB').format(items);

/** What the person is told after a repair. */
export function describeRepair({ tables, copiedAt, chats }: Losses): string {
  const named = new Set(tables.flatMap((table) => CONTENTS[table] ?? []));
  const unread =
    named.size > MOST_KINDS
      ? 'chats, messages and other records'
      : list(named) || (tables.length > 0 && 'minor records');
  const when = copiedAt?.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const others = chats.length - NAMED_CHATS;
  const titles = chats.slice(0, NAMED_CHATS).map((title) => `“${truncate(title, 30)}”`);
  return [
    'Trefoil has repaired its damaged database.',
    !unread && chats.length === 0 && 'Nothing was lost.',
    unread &&
      (when
        ? `Some ${unread} came from the copy of ${when}, so any that were added or changed after that may be lost.`
        : `Some ${unread} may be lost, since there was no copy of them yet.`),
    chats.length > 0 &&
      `Messages are missing from ${list(others > 0 ? [...titles, count(others, 'more chat')] : titles)}, where a note marks the place.`,
    'The damaged file is listed in Settings.',
  ]
    .filter(Boolean)
    .join(' ');
}
