import { stringifyJson } from '#shared/json/exact-json';
import type { LateInstructions, Path } from '../../store/entries/entry';
import type { Undone } from '../../tools/changes/undo-log';
import { lastOf } from './history';

const NAMED_PATHS = 50;

function listed(events: Undone[]): string {
  const names = events.slice(0, NAMED_PATHS).map(({ path }) => stringifyJson(path));
  return `${names.join(', ')}${events.length > NAMED_PATHS ? ` and ${events.length - NAMED_PATHS} more` : ''}`;
}

/** Tells Claude of the undos that concern this branch and that it has not heard of. A new setup drops what it had heard. */
export function undoNews(path: Path, log: Undone[]): LateInstructions | undefined {
  if (log.length === 0) return undefined;
  const setup = lastOf(path, 'setup')?.id ?? 0;
  const told = path.reduce(
    (latest, entry) =>
      entry.kind === 'instructions' && entry.id > setup ? (entry.undosUpTo ?? latest) : latest,
    0,
  );
  const onPath = new Set(path.map(({ id }) => id));
  const fresh = log.filter(({ at, entryId }) => at > told && onPath.has(entryId));
  if (fresh.length === 0) return undefined;
  const latest = new Map(fresh.map((event) => [event.path, event]));
  const { undo, redo } = Object.groupBy(latest.values(), ({ direction }) => direction);
  const sentences = [
    undo && `The user undid changes that tool calls in this chat had made at these paths: ${listed(undo)}.`,
    redo && `The user brought back changes that they had undone at these paths: ${listed(redo)}.`,
    'Read them again before relying on them, and do not repeat an undone change unless asked.',
  ];
  const news = sentences.filter(Boolean).join(' ');
  return { kind: 'instructions', instructions: [], news, undosUpTo: fresh.at(-1)?.at };
}
