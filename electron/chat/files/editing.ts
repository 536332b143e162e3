import { Problem } from '#shared/base/failure';
import type { SavedEdit } from '#shared/chat/files';
import { merge } from '#shared/text/merge';
import type { Store } from '../../store/store';
import type { FileDraft } from '../../store/unsent';
import type { StoredVersion, Versions } from '../../store/versions';

function textOf(versions: Versions, version: StoredVersion): string {
  if (!version.isText) throw new Problem('Only a text file can be changed here.');
  return versions.text(version) ?? '';
}

/** Saves what the person made of the version `from`. If the file has moved on meanwhile, nobody's work is lost. */
export function saveEdit(versions: Versions, from: string, text: string): SavedEdit {
  const base = versions.get(from);
  const latest = versions.latest(base.name) ?? base;
  const [before, now] = [textOf(versions, base), textOf(versions, latest)];
  if (text === before || text === now) return { version: latest.version };
  if (before === now) return { version: versions.add(base.name, text, 'person').version };
  const both = merge(before, text, now);
  return {
    version: versions.add(base.name, both.text, 'person').version,
    note: both.hasClash
      ? `The file was changed while you were editing. Where the same lines were changed, this version has yours, and version ${latest.number} has the other.`
      : 'The file was changed while you were editing. This version has both changes.',
  };
}

export function finishDraft(store: Store, draft: FileDraft): SavedEdit {
  return store.transaction(() => {
    store.unsent.clearFileDraft(draft);
    return saveEdit(store.filesOf(draft.chatId).versions, draft.version, draft.text);
  });
}

/** After a new branch has begun: brings along the person's edits, unless they rest on something that Claude wrote in the old one. */
export function carryEdits(versions: Versions, before: Map<string, StoredVersion[]>): void {
  for (const [name, kept] of versions.all) {
    const left = before.get(name)?.slice(kept.length) ?? [];
    const last = left.at(-1);
    if (last && left.every(({ by }) => by === 'person')) versions.addAgain(last);
  }
}

export function restoreVersion(versions: Versions, version: string): void {
  const old = versions.get(version);
  if (!versions.bytes(old).equals(versions.bytes(versions.latest(old.name) ?? old))) versions.addAgain(old);
}
