import type { Call } from '#shared/chat/calls';
import {
  type ChangedFile,
  type ChangeSet,
  type Direction,
  type FileChange,
  hasChangesToUndo,
  type LineCounts,
} from '#shared/chat/changes';
import { isSame } from './disk';
import { changesOf, historiesOf, type History, inOrder } from './histories';
import { Moves } from './moves';
import { EXPIRED, hasExpired, whyUnkept } from './obstacles';

const titleOf = ({ title, tool }: Call): string => title ?? tool;

/** Only a tool that says it stays on this computer is taken to have done no more than its files show. */
function mayHaveDoneMore({ server, startedAt, labels, changes, state }: Call): boolean {
  if (server === undefined || startedAt === undefined || state === 'never-ran' || labels?.readOnly)
    return false;
  return labels?.openWorld !== false || (!changes && state !== 'failed');
}

function linesIn(changes: FileChange[]): LineCounts {
  const total = (side: keyof LineCounts): number =>
    changes.reduce((sum, { lines }) => sum + (lines?.[side] ?? 0), 0);
  return { added: total('added'), removed: total('removed') };
}

const isEdit = ({ before, after }: FileChange): boolean =>
  before.kind !== 'absent' && after.kind !== 'absent';

/** `earlier` has the paths that it was moved from. */
function describe(
  { path, all, first, last }: History,
  undone: boolean,
  earlier: History[],
): Omit<ChangedFile, 'paths'> {
  const movedFrom = earlier[0]?.path;
  const [{ before }, { after }] = [first, last];
  const unkept = whyUnkept(before) ?? (movedFrom ? undefined : whyUnkept(after));
  const what = before.kind === 'absent' ? 'created' : after.kind === 'absent' ? 'deleted' : 'edited';
  return {
    path,
    what: movedFrom ? 'moved' : what,
    movedFrom,
    isFolder: [before, after].some(
      (state) => state.kind === 'folder' || (state.kind === 'unkept' && state.why === 'large-folder'),
    ),
    undone,
    unsure: all.some(({ unsure }) => unsure),
    ...linesIn(movedFrom ? [...earlier.flatMap((one) => one.all), ...all].filter(isEdit) : all),
    obstacle: hasExpired(first.call) ? EXPIRED : unkept,
  };
}

function filesOf(calls: Call[], direction: Direction): ChangedFile[] {
  const histories = historiesOf(changesOf(calls), direction);
  const byPath = new Map(histories.map((one) => [one.path, one]));
  const moves = new Moves(histories);
  const files = histories
    .filter(({ first, last }) => !isSame(first.before, last.after))
    .map((one) => {
      const earlier = moves.trailTo(one.path).flatMap((path) => byPath.get(path) ?? []);
      // A file that these calls also created, or moved back to where it was, has not moved.
      const hasMoved = earlier[0] !== one && earlier[0]?.first.before.kind !== 'absent';
      return {
        ...describe(one, direction === 'redo', hasMoved ? earlier : []),
        paths: moves.linkedWith(one.path),
      };
    });
  const sources = new Set(files.map(({ movedFrom }) => movedFrom));
  return files.filter(({ path, what }) => what !== 'deleted' || !sources.has(path));
}

/** What these calls changed, taken together, as the person is shown it. */
export function summarise(calls: Call[]): ChangeSet {
  return {
    files: [...filesOf(calls, 'undo'), ...filesOf(calls, 'redo')].sort((a, b) => (a.path < b.path ? -1 : 1)),
    calls: inOrder(calls).flatMap((call) =>
      call.changes
        ? {
            id: call.id,
            title: titleOf(call),
            paths: call.changes.map(({ path }) => path),
            undone: !hasChangesToUndo(call),
            ...linesIn(call.changes.length === 1 ? call.changes : []),
          }
        : [],
    ),
    uncovered: [...new Set(calls.filter(mayHaveDoneMore).map(titleOf))],
  };
}
