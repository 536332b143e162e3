import { applyPatch, structuredPatch } from 'diff';
import { Problem } from '#shared/base/failure';
import type { SavedEdit } from '#shared/chat/files';
import type { StoredVersion, Versions } from '../../store/versions';

const MERGING_MS = 200;

function textOf(versions: Versions, version: StoredVersion): string {
  if (!version.isText) throw new Problem('Only a text file can be changed here.');
  return versions.text(version) ?? '';
}

/** Both sides' changes, if they are to different lines. */
function merged(base: string, mine: string, theirs: string): string | undefined {
  const patch = structuredPatch('', '', base, mine, '', '', { context: 1, timeout: MERGING_MS });
  const result = patch && applyPatch(theirs, patch);
  return result === false ? undefined : result;
}

/** Saves what the person made of the version `from`. If the file has moved on meanwhile, nobody's work is lost. */
export function saveEdit(versions: Versions, from: string, text: string): SavedEdit {
  const base = versions.get(from);
  const latest = versions.latest(base.name) ?? base;
  const [before, now] = [textOf(versions, base), textOf(versions, latest)];
  if (text === before || text === now) return { version: latest.version };
  const both = before === now ? text : merged(before, text, now);
  const { version } = versions.add(base.name, both ?? text, 'person');
  if (before === now) return { version };
  return {
    version,
    note:
      both === undefined
        ? `The same passage was changed while you were editing. Yours is now the latest, and the other is kept as version ${latest.number}.`
        : 'The file was changed while you were editing. This version has both changes.',
  };
}

export function restoreVersion(versions: Versions, version: string): void {
  const old = versions.get(version);
  saveEdit(versions, (versions.latest(old.name) ?? old).version, textOf(versions, old));
}
