import type { Entry } from '../../store/entries/entry';
import type { Store } from '../../store/store';
import { toItem } from '../transcript';

/** A run of entries that is not on the active path. */
export interface Branch {
  /** The item that it follows, on the path or in an earlier branch. Null if it begins the chat anew. */
  after: number | null;
  entries: Entry[];
}

export function otherBranches(store: Store, chatId: string, path: readonly Entry[]): Branch[] {
  const onPath = new Set(path.map(({ id }) => id));
  const lastItems = new Map<number | null, number | null>();
  const byTip = new Map<number | null, Branch>();
  const branches = new Set<Branch>();
  for (const { id, parent, body } of store.whole.tree(chatId)) {
    const entry = { ...body, id };
    const after = lastItems.get(parent) ?? null;
    lastItems.set(id, toItem(entry) ? id : after);
    if (onPath.has(id)) continue;
    const branch = byTip.get(parent) ?? { after, entries: [] };
    branch.entries.push(entry);
    byTip.delete(parent);
    byTip.set(id, branch);
    branches.add(branch);
  }
  return [...branches].filter(({ entries }) => entries.some(toItem));
}
