import { type ActivityRow, deciderOf, placeOf } from '#shared/chat/activity';

export type Repeats = [ActivityRow, ...ActivityRow[]];

const FEWEST = 3;

/** A row with anything of its own to say is never folded away. */
const isPlain = ({ asked, strangers, hasChanges }: ActivityRow): boolean =>
  asked.length === 0 && strangers.length === 0 && !hasChanges;

const likenessOf = (row: ActivityRow): string =>
  [row.chatId, placeOf(row), row.server, row.tool, row.origin, row.state, deciderOf(row)].join('\n');

/** Gathers neighbours that differ only in their time and arguments. */
export function gatherRepeats(rows: ActivityRow[]): Repeats[] {
  const runs: Repeats[] = [];
  for (const row of rows) {
    const run = runs.at(-1);
    if (run && isPlain(run[0]) && isPlain(row) && likenessOf(run[0]) === likenessOf(row)) run.push(row);
    else runs.push([row]);
  }
  return runs.flatMap((run) => (run.length >= FEWEST ? [run] : run.map((row): Repeats => [row])));
}
