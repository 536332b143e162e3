import { FILE_TOOL } from '#shared/chat/files';
import type { DiffLine } from '#shared/content/content';
import { stringifyJson } from '#shared/json/exact-json';
import { difference } from '#shared/text/difference';
import { quote } from '../../content/quoting';
import { TABLE_IS_OUTDATED } from '../../content/tables/tables';
import type { LateInstructions } from '../../store/entries/entry';
import type { StoredVersion, Versions } from '../../store/versions';
import type { Chat } from '../chat';
import { lastOf } from '../request/history';

const DIFFERENCE_CHARS = 12_000;
const LISTED_FILES = 100;
const SIGNS: Record<DiffLine['change'], string> = {
  added: '+',
  removed: '-',
  same: ' ',
  gap: '…',
  note: '…',
};

function describeEdit(versions: Versions, before: StoredVersion, after: StoredVersion): string {
  const lines = difference(versions.text(before) ?? '', versions.text(after) ?? '');
  const text = lines.map(({ change, text: line }) => SIGNS[change] + line).join('\n');
  const heading = `The user has edited ${stringifyJson(after.name)}, which is now version ${after.number}.`;
  return text.length > DIFFERENCE_CHARS
    ? `${heading} Much has changed, so read it again.`
    : `${heading}\n${quote('difference', {}, text)}`;
}

/** What the person has changed in the chat's files. After a new setup, which drops earlier notes, also which files there are. */
export function fileNews({ id, path, store, scope }: Chat): LateInstructions | undefined {
  if (!path.some(({ kind }) => kind === 'file')) return undefined;
  const { versions } = store.filesOf(id);
  const setup = lastOf(path, 'setup')?.id ?? 0;
  const told = path.findLast((entry) => entry.kind === 'instructions' && entry.tellsOfFiles)?.id ?? 0;
  const files = [...versions.all.values()];
  const edits = files.flatMap((all) => {
    const first = all.findIndex(({ by, entryId }) => by === 'person' && entryId > told);
    const [before, after] = [all[first - 1], all.findLast(({ by }) => by === 'person')];
    if (!before || !after) return [];
    return [
      describeEdit(versions, before, after),
      !after.tables && all.some(({ tables }) => tables) && TABLE_IS_OUTDATED,
    ];
  });
  const isForgotten =
    scope.uses('files') && told < setup && path.some((entry) => entry.kind === 'file' && entry.id < setup);
  const names = files
    .flatMap((all) => all.slice(-1))
    .slice(-LISTED_FILES)
    .map(({ name, number }) => `${stringifyJson(name)} (version ${number})`);
  const news = [
    isForgotten && `This chat has these files, which ${FILE_TOOL} can read: ${names.join(', ')}.`,
    ...edits,
  ]
    .filter(Boolean)
    .join('\n');
  return news ? { kind: 'instructions', instructions: [], news, tellsOfFiles: true } : undefined;
}
