import { type Direction, type FileState, isUndone } from '#shared/chat/changes';
import { fingerprint } from '../../base/hash';
import { ABSENT, isSame, look } from './disk';
import { type History, pastUndone, type Recorded, standingAfter } from './histories';
import { Moves } from './moves';
import { EXPIRED, hasExpired, whyUnkept } from './obstacles';
import { isInside, leadsElsewhere } from './places';

export const THROUGH_LINK = 'One of its folders is now a link, which leads somewhere else.';

/** How one path is to get from what it holds to what it should. */
export interface Step {
  path: string;
  history: History;
  /** Every change that the chat made at this path. */
  atPath: Recorded[];
  current: FileState;
  wanted: FileState;
  /** The change whose call has the copy of `wanted`. */
  source: Recorded;
  /** The change whose call is to keep `current`, so that this step can be reversed. */
  keeper: Recorded;
  /** Something that has no copy can still be moved back. These join the two steps of such a move. */
  takes?: Step;
  gives?: Step;
  /** The paths that moves join it to. */
  linked?: string[];
  conflict?: string;
  /** Where the step bears on other calls' changes too: the calls whose changes `wanted` holds. */
  standing?: string[];
  refusal?: string;
}

export const tokenOf = ({ path, current }: Step): string => fingerprint([path, current]);

export const isNeeded = ({ current, wanted }: Step): boolean => !isSame(current, wanted);

function conflictIn({ history: { all }, atPath, current }: Step, expected: FileState): string | undefined {
  if (!isSame(current, expected)) {
    if (current.kind === 'absent') return 'It has been removed since.';
    const isCallsWork = atPath.some((other) => !isUndone(other) && isSame(other.after, current));
    return isCallsWork ? 'Another call changed it too.' : 'It has changed since.';
  }
  // A redo only puts back what an undo found.
  if (all.some(isUndone)) return undefined;
  if (all.some(({ unsure }) => unsure))
    return 'Trefoil closed during the call, so something else may have made this change.';
  const isUnbroken = all.every(({ before }, index) => isSame(before, all[index - 1]?.after ?? before));
  return isUnbroken ? undefined : 'Something else changed it between two calls.';
}

async function stepFor(history: History, direction: Direction, atPath: Recorded[]): Promise<Step> {
  const { path, all, first, last } = history;
  const [source, keeper] =
    direction === 'undo' ? [first, last] : [all.findLast(({ displaced }) => displaced) ?? last, first];
  const { displaced } = source;
  const [recorded, left] = direction === 'undo' ? [first.before, last.after] : [last.after, first.before];
  const [wanted, expected] = displaced ? [displaced.state, displaced.by] : [recorded, left];
  const step: Step = { path, history, atPath, source, keeper, current: ABSENT, wanted };
  if (hasExpired(first.call)) return { ...step, refusal: EXPIRED };
  if (leadsElsewhere(path)) return { ...step, refusal: THROUGH_LINK };
  step.current = await look(path);
  // A file that the calls left as they found it has nothing to undo, whatever has happened to it since.
  if (isSame(wanted, expected)) return { ...step, wanted: step.current };
  const conflict = isNeeded(step) ? conflictIn(step, expected) : undefined;
  const isAsExpected = isSame(step.current, expected) && !conflict;
  if (displaced || isAsExpected) return { ...step, conflict, standing: displaced?.standing };
  const origin = direction === 'undo' && conflict ? pastUndone(first, atPath) : first;
  return {
    ...step,
    ...(origin !== first && { source: origin, wanted: origin.before }),
    conflict,
    standing: standingAfter({ ...history, first: origin }, direction, atPath),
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
export async function planFor(
  histories: History[],
  direction: Direction,
  inChat: Recorded[],
): Promise<Step[]> {
  const steps: Step[] = [];
  const byPath = Map.groupBy(inChat, ({ path }) => path);
  const moves = new Moves(histories);
  for (const history of histories) {
    const step = await stepFor(history, direction, byPath.get(history.path) ?? []);
    steps.push({ ...step, linked: moves.linkedWith(history.path) });
  }
  const needed = steps.filter((step) => !step.refusal && isNeeded(step));
  for (const step of needed) if (step.wanted.kind === 'unkept') joinMove(step, needed);
  for (const step of needed)
    step.refusal ??=
      (step.takes ? undefined : whyUnkept(step.wanted)) ?? (step.gives ? undefined : whyUnkept(step.current));
  return steps;
}
