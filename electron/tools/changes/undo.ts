import type { Call } from '#shared/chat/calls';
import type { Conflict, Direction, FileChange, Restored, Selection } from '#shared/chat/changes';
import type { DiffLine } from '#shared/content/content';
import { difference } from '#shared/text/difference';
import type { Store } from '../../store/store';
import { carryOut } from './carry-out';
import { historiesOf, type History } from './histories';
import { isNeeded, planFor, type Step, tokenOf } from './plan';
import type { ChangeRecorder } from './recorder';
import { textOf } from './text';
import type { UndoLog } from './undo-log';

const between = (before?: string, after?: string): DiffLine[] | undefined =>
  before === undefined || after === undefined ? undefined : difference(before, after);

/** Takes back what calls did to files, and takes that back in turn. */
export class Undo {
  #latest: Promise<unknown>;

  constructor(
    private readonly store: Store,
    private readonly recorder: ChangeRecorder,
    private readonly log: UndoLog,
  ) {
    this.#latest = recorder.recovered;
  }

  callsOf(chatId: string, callIds: string[]): Call[] {
    return [...new Set(callIds)].flatMap((id) => this.store.calls.get(chatId, id) ?? []);
  }

  /** What the calls did to a file, from their copies. */
  async compare(selection: Selection, path: string): Promise<DiffLine[] | undefined> {
    const [history] = this.#historiesOf({ ...selection, paths: [path] });
    if (!history) return undefined;
    const { first, last } = history;
    return between(
      await textOf(first.before, this.recorder.copiesOf(first.call)),
      await textOf(last.after, this.recorder.copiesOf(last.call)),
    );
  }

  /** Touches nothing while there is a conflict that `overwrite` does not settle. One runs at a time. */
  restore(selection: Selection, overwrite: string[] | 'none' = []): Promise<Restored> {
    const restored = this.#latest.then(() => this.#restore(selection, overwrite));
    this.#latest = restored.catch(() => undefined);
    return restored;
  }

  async close(): Promise<void> {
    await this.recorder.close();
    await this.#latest;
  }

  #historiesOf({ chatId, callIds, direction, paths }: Selection): History[] {
    const chosen = paths && new Set(paths);
    return historiesOf(this.callsOf(chatId, callIds), direction).filter(
      ({ path }) => chosen?.has(path) ?? true,
    );
  }

  async #restore(selection: Selection, overwrite: string[] | 'none'): Promise<Restored> {
    const planned = await planFor(this.#historiesOf(selection), selection.direction);
    const disputed = planned.filter(({ conflict, refusal }) => conflict && !refusal);
    if (overwrite !== 'none' && disputed.some((step) => !overwrite.includes(tokenOf(step)))) {
      const conflicts: Conflict[] = [];
      for (const step of disputed) conflicts.push(await this.#describe(step));
      return { conflicts, refused: [] };
    }
    const left = new Set(overwrite === 'none' ? disputed : []);
    for (const step of left) step.refusal = step.conflict;
    await carryOut(planned.filter(isNeeded), (call) => this.recorder.copiesOf(call));
    this.#record(
      selection,
      planned.filter(({ refusal }) => !refusal),
    );
    const refused = planned.flatMap((step) =>
      step.refusal && !left.has(step) ? { path: step.path, reason: step.refusal } : [],
    );
    return { conflicts: [], refused };
  }

  async #describe(step: Step): Promise<Conflict> {
    const { path, current, wanted, source, conflict = '' } = step;
    const lines = between(
      await textOf(current, path),
      await textOf(wanted, this.recorder.copiesOf(source.call)),
    );
    return { path, reason: conflict, token: tokenOf(step), lines };
  }

  #record({ chatId, callIds, direction }: Selection, steps: Step[]): void {
    const byPath = new Map(steps.map((step) => [step.path, step]));
    this.store.transaction(() => {
      for (const call of this.callsOf(chatId, callIds)) {
        const changes = call.changes?.map((change) =>
          marked(change, call, direction, byPath.get(change.path)),
        );
        if (changes?.some((change, index) => change !== call.changes?.[index]))
          this.store.calls.save({ ...call, changes });
      }
    });
    const at = Date.now();
    const told = steps.filter(isNeeded);
    this.log.add(
      chatId,
      told.map(({ path, history }) => ({ at, direction, path, entryId: history.first.call.entryId })),
    );
  }
}

function marked(change: FileChange, { id }: Call, direction: Direction, step?: Step): FileChange {
  if (!step?.history.all.some(({ call }) => call.id === id)) return change;
  const displaced = step.conflict && step.keeper.call.id === id ? step.current : undefined;
  return { ...change, undone: direction === 'undo' || undefined, displaced };
}
