import { isNumeric } from '#shared/json/exact-number';
import { count, formatNumber } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';

export interface RawPage {
  items: unknown[];
  nextCursor: unknown;
}

export interface Paged<Item> {
  items: Item[];
  notes: string[];
  /** Set when a page failed; `items` holds what came before it. */
  error?: unknown;
}

const PAGES_WITH_NOTHING_NEW = 20;

/** Walks a list to its end, and stops with a note when the server's paging would never get there. */
export async function readAllPages<Item>(
  noun: string,
  fetchPage: (cursor?: string) => Promise<RawPage>,
  read: (raw: unknown) => Item | undefined,
  keyOf: (item: Item) => string,
): Promise<Paged<Item>> {
  const items = new Map<string, Item>();
  const cursors = new Set<string>();
  let unreadable = 0;
  let barrenPages = 0;
  const finish = (note?: string, error?: unknown): Paged<Item> => {
    const skipped = unreadable > 0 ? [`Skipped ${count(unreadable, noun)} with no name or address.`] : [];
    return { items: [...items.values()], notes: note ? [...skipped, note] : skipped, error };
  };

  for (let cursor: string | undefined; ;) {
    let page: RawPage;
    try {
      page = await fetchPage(cursor);
    } catch (error) {
      // An empty cursor is legal, but some servers mean "no more" by it and refuse it.
      return cursor === '' ? finish() : finish(undefined, error);
    }
    const before = items.size;
    for (const raw of page.items) {
      const item = read(raw);
      if (!item) unreadable++;
      else if (items.has(keyOf(item))) continue;
      else if (items.size < LIMITS.listItems) items.set(keyOf(item), item);
      else
        return finish(
          `Only the first ${formatNumber(LIMITS.listItems)} ${noun}s are listed, which is the limit.`,
        );
    }
    barrenPages = items.size > before ? 0 : barrenPages + 1;
    if (typeof page.nextCursor !== 'string' && !isNumeric(page.nextCursor)) return finish();
    if (cursor === '' && barrenPages > 0) return finish();
    cursor = String(page.nextCursor);
    if (cursors.has(cursor) || barrenPages >= PAGES_WITH_NOTHING_NEW) {
      return finish(`The server's pages of ${noun}s repeat, so the list may be incomplete.`);
    }
    if (cursors.add(cursor).size >= LIMITS.listPages) {
      return finish(
        `Only the first ${formatNumber(LIMITS.listPages)} pages of ${noun}s are listed, which is the limit.`,
      );
    }
  }
}
