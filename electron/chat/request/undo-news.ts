import { type Direction, isUndone } from '#shared/chat/changes';
import { stringifyJson } from '#shared/json/exact-json';
import type { LateInstructions } from '../../store/entries/entry';
import { changesOf } from '../../tools/changes/histories';
import type { Undone } from '../../tools/changes/undo-log';
import type { Chat } from '../chat';
import { lastOf } from './history';

const NAMED_PATHS = 50;

function listed(changes: { path: string }[]): string {
  const names = [...new Set(changes.map(({ path }) => stringifyJson(path)))];
  const more = names.length > NAMED_PATHS ? ` and ${names.length - NAMED_PATHS} more` : '';
  return names.slice(0, NAMED_PATHS).join(', ') + more;
}

/** As a turn begins: tells Claude of changes that other branches have left on the disk, which its history does not show. */
export function keptChangesNews({ id, path, store }: Chat): LateInstructions | undefined {
  if (lastOf(path, 'user', 'prompt', 'assistant')?.kind === 'assistant') return undefined;
  const elsewhere = store.calls.changing(
    id,
    path.map((entry) => entry.id),
  );
  const kept = changesOf(elsewhere).filter((change) => !isUndone(change));
  if (kept.length === 0) return undefined;
  const news = `Tool calls in another branch of this chat, which you cannot see, changed these paths, and the user kept the changes: ${listed(kept)}. Read them before relying on them.`;
  const sinceSetup = path.slice(path.findLastIndex(({ kind }) => kind === 'setup') + 1);
  const isTold = sinceSetup.some((entry) => entry.kind === 'instructions' && entry.news === news);
  return isTold ? undefined : { kind: 'instructions', instructions: [], news };
}

/** Tells Claude of the undos that concern this branch and that it has not heard of. A new setup drops what it had heard. */
export function undoNews({ path, store }: Chat, log: Undone[]): LateInstructions | undefined {
  if (log.length === 0) return undefined;
  const setup = lastOf(path, 'setup')?.id ?? 0;
  const told = path.reduce(
    (latest, entry) =>
      entry.kind === 'instructions' && entry.id > setup ? (entry.undosUpTo ?? latest) : latest,
    0,
  );
  // A branch that went on while a change stood may rely on it, even if the call is in another.
  const concerns = ({ at, entryId }: Undone): boolean => {
    const next = path.find(({ id }) => id >= entryId);
    return next !== undefined && (store.entries.createdAt(next) ?? 0) <= at;
  };
  const fresh = log.filter((event) => event.at > told && concerns(event));
  if (fresh.length === 0) return undefined;
  const endOf = (events: Undone[]): Direction | 'both' => {
    if (events.at(-1)?.direction === 'undo') return 'undo';
    return events.some(({ direction }) => direction === 'undo') ? 'both' : 'redo';
  };
  const byPath = Map.groupBy(fresh, (event) => event.path);
  const { undo, redo, both } = Object.groupBy(fresh, (event) => endOf(byPath.get(event.path) ?? []));
  const sentences = [
    undo && `The user undid changes that tool calls in this chat had made at these paths: ${listed(undo)}.`,
    redo && `The user brought back changes that they had undone at these paths: ${listed(redo)}.`,
    both && `The user undid changes at these paths, and brought some or all of them back: ${listed(both)}.`,
    'Read them again before relying on them, and do not repeat an undone change unless asked.',
  ];
  const news = sentences.filter(Boolean).join(' ');
  return { kind: 'instructions', instructions: [], news, undosUpTo: fresh.at(-1)?.at };
}
