import { compare, comparingDeadline } from './difference';

/** The lines from `from` up to `to` of the base, and what one side put in their place. */
interface Change {
  from: number;
  to: number;
  lines: string[];
}

function changesTo(base: string[], text: string): Change[] {
  const changes: Change[] = [];
  let at = 0;
  for (const { change, items } of compare(base, text.split('\n'), comparingDeadline())) {
    const from = at;
    if (change !== 'added') at += items.length;
    if (change === 'same') continue;
    const last = changes.at(-1);
    const lines = change === 'added' ? items : [];
    if (last?.to === from) Object.assign(last, { to: at, lines: last.lines.concat(lines) });
    else changes.push({ from, to: at, lines });
  }
  return changes;
}

const overlap = (a: Change, b: Change): boolean => a.from === b.from || (a.from < b.to && b.from < a.to);

/** Both sides' changes to one text. Where they changed the same lines, `mine` holds. */
export function merge(base: string, mine: string, theirs: string): { text: string; hasClash: boolean } {
  const lines = base.split('\n');
  const [own, other] = [changesTo(lines, mine), changesTo(lines, theirs)];
  const kept = other.filter((change) => !own.some((one) => overlap(one, change)));
  let at = 0;
  const pieces = [...own, ...kept]
    .sort((a, b) => a.from - b.from)
    .flatMap(({ from, to, lines: put }) => {
      const before = lines.slice(at, from);
      at = to;
      return before.concat(put);
    });
  return { text: pieces.concat(lines.slice(at)).join('\n'), hasClash: kept.length < other.length };
}
