import type { Direction, FileState } from '#shared/chat/changes';
import { fingerprint } from '../../base/hash';
import { ABSENT, isSame, look } from './disk';
import { type History, isUndone, type Recorded } from './histories';
import { EXPIRED, hasExpired, whyUnkept } from './obstacles';
import { isInside, leadsElsewhere } from './places';

export const THROUGH_LINK = 'One of its folders is now a link, which leads somewhere else.';

/** How one path is to get from what it holds to what it should. */
export interface Step {
  path: string;
  history: History;
  current: FileState;
  wanted: FileState;
  /** The change whose call has the copy of `wanted`. */
  source: Recorded;
  /** The change whose call is to keep `current`, so that this step can be reversed. */
  keeper: Recorded;
  /** Something that has no copy can still be moved back. These join the two steps of such a move. */
  takes?: Step;
  gives?: Step;
  conflict?: string;
  /** For a conflict: the history that was asked for. `history` then also has what overwriting takes along. */
  asked?: History;
  refusal?: string;
}

type Widen = (history: History) => History;

export const tokenOf = ({ path, current }: Step): string => fingerprint([path, current]);

export const isNeeded = ({ current, wanted }: Step): boolean => !isSame(current, wanted);

function conflictIn({ all }: History, current: FileState, expected: FileState): string | undefined {
  if (!isSame(current, expected))
    return current.kind === 'absent' ? 'It has been removed since.' : 'It has changed since.';
  // A redo only puts back what an undo found.
  if (all.some(isUndone)) return undefined;
  if (all.some(({ unsure }) => unsure))
    return 'Trefoil closed during the call, so something else may have made this change.';
  const isUnbroken = all.every(({ before }, index) => isSame(before, all[index - 1]?.after ?? before));
  return isUnbroken ? undefined : 'Something else changed it between two calls.';
}

async function stepFor(history: History, direction: Direction): Promise<Step> {
  const { path, first, last } = history;
  const [source, keeper] = direction === 'undo' ? [first, last] : [last, first];
  const [recorded, expected] = direction === 'undo' ? [first.before, last.after] : [last.after, first.before];
  const step: Step = { path, history, source, keeper, current: ABSENT, wanted: source.displaced ?? recorded };
  if (hasExpired(first.call)) return { ...step, refusal: EXPIRED };
  if (leadsElsewhere(path)) return { ...step, refusal: THROUGH_LINK };
  step.current = await look(path);
  // A file that the calls left as they found it has nothing to undo, whatever has happened to it since.
  if (isSame(step.wanted, expected)) step.wanted = step.current;
  return isNeeded(step) ? { ...step, conflict: conflictIn(history, step.current, expected) } : step;
}

async function widenedStepFor(asked: History, direction: Direction, widen: Widen): Promise<Step> {
  const step = await stepFor(asked, direction);
  if (!step.conflict) return step;
  const history = widen(asked);
  const isCallsWork = history.last !== asked.last && isSame(step.current, history.last.after);
  return {
    ...(await stepFor(history, direction)),
    asked,
    conflict: isCallsWork ? 'A later call changed it too.' : step.conflict,
  };
}

/** Steps inside a folder that moves whole would act on the wrong place, so they and the move take a round each. */
function joinMove(step: Step, steps: Step[]): void {
  const giver = steps.find(({ current, gives }) => !gives && current.stamp === step.wanted.stamp);
  if (!giver) return;
  if (step.current.kind !== 'absent')
    giver.refusal = step.refusal = 'Something else is in the way of the move.';
  else if (steps.some(({ path }) => isInside(path, giver.path)))
    giver.refusal = step.refusal = 'Files in this folder had to go first. Try again.';
  else {
    [step.takes, giver.gives] = [giver, step];
    for (const inner of steps.filter(({ path }) => isInside(path, step.path)))
      inner.refusal = 'Its folder had to be moved first. Try again.';
  }
}

/** Looks at the disk, and changes nothing. */
export async function planFor(histories: History[], direction: Direction, widen: Widen): Promise<Step[]> {
  const steps: Step[] = [];
  for (const history of histories) steps.push(await widenedStepFor(history, direction, widen));
  const needed = steps.filter((step) => !step.refusal && isNeeded(step));
  for (const step of needed) if (step.wanted.kind === 'unkept') joinMove(step, needed);
  for (const step of needed)
    step.refusal ??=
      (step.takes ? undefined : whyUnkept(step.wanted)) ?? (step.gives ? undefined : whyUnkept(step.current));
  return steps;
}
