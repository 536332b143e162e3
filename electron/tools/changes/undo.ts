import type { Call } from '#shared/chat/calls';
import {
  type Conflict,
  type Direction,
  type Displaced,
  type FileChange,
  isUndone,
  type Restored,
  type Selection,
  type Settlement,
} from '#shared/chat/changes';
import type { DiffLine } from '#shared/content/content';
import { difference } from '#shared/text/difference';
import type { Store } from '../../store/store';
import { carryOut } from './carry-out';
import type { Copies } from './copies';
import { isSame } from './disk';
import { changesOf, historiesOf, type History, lastUndone } from './histories';
import { mergingStep } from './merging';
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
  async compare(
    { chatId, callIds, direction }: Selection,
    path: string,
    movedFrom = path,
  ): Promise<DiffLine[] | undefined> {
    const calls = this.callsOf(chatId, callIds);
    const historyAt = (one: string): History | undefined =>
      historiesOf(changesOf(calls, [one]), direction)[0];
    const [first, last] = [historyAt(movedFrom)?.first, historyAt(path)?.last];
    if (!first || !last) return undefined;
    return between(
      await textOf(first.before, this.#copiesOf(first.call)),
      await textOf(last.after, this.#copiesOf(last.call)),
    );
  }

  /** Touches nothing while there is a conflict that is not settled. One runs at a time. */
  restore(selection: Selection, settlement: Settlement = []): Promise<Restored> {
    const restored = this.#latest.then(() => this.#restore(selection, settlement));
    this.#latest = restored.catch(() => undefined);
    return restored;
  }

  async close(): Promise<void> {
    await this.recorder.close();
    await this.#latest;
  }

  readonly #copiesOf = (call: Call): Copies => this.recorder.copiesOf(call);

  #plan({ chatId, callIds, direction, paths }: Selection): Promise<Step[]> {
    const asked = changesOf(this.callsOf(chatId, callIds), paths);
    const histories = historiesOf(direction === 'redo' ? lastUndone(asked) : asked, direction);
    return planFor(histories, direction, changesOf(this.store.calls.changing(chatId)));
  }

  async #restore(selection: Selection, settlement: Settlement): Promise<Restored> {
    const { direction } = selection;
    const planned = await this.#plan(selection);
    const disputed = planned.filter(({ conflict, refusal }) => conflict && !refusal);
    if (Array.isArray(settlement) && disputed.some((step) => !settlement.includes(tokenOf(step)))) {
      const conflicts: Conflict[] = [];
      for (const step of disputed) conflicts.push(await this.#describe(step, direction));
      return { conflicts, refused: [] };
    }
    const left = new Set(Array.isArray(settlement) ? [] : disputed);
    for (const step of left) {
      const merging = settlement === 'merge' && (await mergingStep(step, direction, this.#copiesOf));
      if (merging) planned[planned.indexOf(step)] = merging;
      else step.refusal = step.conflict;
    }
    await carryOut(planned.filter(isNeeded), this.#copiesOf);
    this.#record(
      selection,
      planned.filter(({ refusal }) => !refusal),
    );
    const refused = planned.flatMap((step) =>
      step.refusal && !left.has(step) ? { path: step.path, reason: step.refusal } : [],
    );
    return { conflicts: [], refused };
  }

  async #describe(step: Step, direction: Direction): Promise<Conflict> {
    const { path, current, conflict = '' } = step;
    const now = await textOf(current, path);
    const linesOf = async ({ wanted, source }: Step): Promise<DiffLine[] | undefined> =>
      between(now, await textOf(wanted, this.#copiesOf(source.call)));
    const merging = await mergingStep(step, direction, this.#copiesOf);
    return {
      path,
      reason: conflict,
      token: tokenOf(step),
      lines: await linesOf(step),
      mergedLines: merging && !isSame(merging.wanted, step.wanted) ? await linesOf(merging) : undefined,
    };
  }

  #record({ chatId, direction }: Selection, steps: Step[]): void {
    const at = Date.now();
    const byPath = new Map(steps.map((step) => [step.path, step]));
    const callIds = steps.flatMap(({ history, atPath, standing }) =>
      (standing ? atPath : history.all).map(({ call }) => call.id),
    );
    this.store.transaction(() => {
      for (const call of this.callsOf(chatId, callIds)) {
        const changes = call.changes?.map((change) =>
          marked(change, call, byPath.get(change.path), direction, at),
        );
        this.store.calls.save({ ...call, changes });
      }
    });
    const told = steps.filter(isNeeded);
    this.log.add(
      chatId,
      told.map(({ path, history }) => ({ at, direction, path, entryId: history.first.call.entryId })),
    );
  }
}

function displacedBy({ history, source, atPath, current }: Step, direction: Direction): Displaced {
  return {
    state: current,
    by: direction === 'undo' ? source.before : history.last.after,
    standing: atPath.flatMap((change) => (isUndone(change) ? [] : change.call.id)),
  };
}

function marked(
  change: FileChange,
  { id }: Call,
  step: Step | undefined,
  direction: Direction,
  at: number,
): FileChange {
  if (!step) return change;
  const { history, standing, conflict, keeper } = step;
  const isOwn = history.all.some(({ call }) => call.id === id);
  const stands = isOwn ? direction === 'redo' : (standing?.includes(id) ?? !isUndone(change));
  if (!isOwn && stands === !isUndone(change)) return change;
  const displaced = conflict && keeper.call.id === id ? displacedBy(step, direction) : undefined;
  return { ...change, undoneAt: stands ? undefined : at, displaced };
}
