// Asterisks and underscores are also arithmetic, globs, names and blanks. Where both readings are possible, they stay.
import type { StateInline } from 'markdown-it';

type Marks = ReturnType<StateInline['scanDelims']>;

/** What stands on each side of a run of marks. */
interface Sides {
  before: string;
  after: string;
}

const NEAR = 40;

/** Whether the last mark that opened began like a path, as in `*.js`. */
const openedAtPath = new WeakMap<StateInline, boolean>();

function asterisks(found: Marks, { before, after }: Sides, state: StateInline): Marks {
  const isMask = found.length > 3;
  const isGlob = /[/\\]/.test(before) && (/^(\/|\.\w)/.test(after) || openedAtPath.get(state) === true);
  if (isMask || isGlob || (before === '(' && after.startsWith(')')))
    return { ...found, can_open: false, can_close: false };
  // CommonMark lets no bold end in punctuation right before a letter, which scripts without spaces do all the time.
  const isBold = found.length === 2;
  const closes = found.can_close || (isBold && /[.:!?)\]`%]/.test(before));
  const isProduct = /[a-z\d)]/i.test(before) && /^[a-z\d(]/i.test(after);
  const opens =
    !isProduct &&
    before !== '\\' &&
    (found.can_open || (isBold && /(?![a-z])\p{L}/iu.test(before) && /^\S/.test(after)));
  if (opens || closes) openedAtPath.set(state, !closes && /^[./]/.test(after));
  return { ...found, can_open: opens, can_close: closes };
}

function underscores(found: Marks, { before, after }: Sides): Marks {
  const isBlank =
    found.length > 2 ||
    /^[/.:,-](?:\s|_|$)/.test(after) ||
    (found.length === 2 && /^[^\p{ASCII}\p{sc=Latin}]/u.test(after));
  const isName = /[$}/\\]/.test(before) || (found.length === 2 && /^[a-z][a-z_]*__/.test(after));
  return {
    ...found,
    can_open: found.can_open && !isBlank && !isName,
    can_close: found.can_close && found.length <= 2,
  };
}

/** What the run of marks at `start` may do, given what CommonMark would let it. */
export function emphasisAt(state: StateInline, start: number, found: Marks): Marks {
  const { src, posMax } = state;
  const end = start + found.length;
  const sides = { before: src.charAt(start - 1), after: src.slice(end, Math.min(end + NEAR, posMax)) };
  if (src[start] === '*') return asterisks(found, sides, state);
  return src[start] === '_' ? underscores(found, sides) : found;
}
