import { type ReactNode, useState } from 'react';
import type { ActivityRow } from '#shared/chat/activity';
import { classes } from '../../ui/classes';
import { gatherRepeats } from './repeats';
import { COLUMNS, Rows } from './Rows';

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'full' });

export function CallTable({ rows, busy }: { rows: ActivityRow[]; busy: boolean }): ReactNode {
  const [today] = useState(() => DAY.format(new Date()));
  return (
    <table aria-label="Calls" aria-busy={busy} className="block text-sm">
      <thead className="block">
        <tr className={classes(COLUMNS, 'text-muted px-2 text-left *:font-normal')}>
          <th>Time</th>
          <th className="pl-4.5">What</th>
          <th className="@max-3xl:sr-only">With</th>
          <th>Allowed by</th>
          <th className="@max-3xl:sr-only">Chat</th>
          <th>
            <span className="sr-only">Actions</span>
          </th>
        </tr>
      </thead>
      {Array.from(
        Map.groupBy(rows, ({ at }) => DAY.format(at)),
        ([day, own]) => (
          <tbody key={day} className="block">
            <tr className="block px-2 pt-3 pb-1.5 text-left text-xs">
              <th scope="rowgroup" colSpan={6} className="font-semibold">
                {day === today ? 'Today' : day}
              </th>
            </tr>
            {gatherRepeats(own).map((repeats) => (
              <Rows key={repeats.at(-1)?.callId} rows={repeats} />
            ))}
          </tbody>
        ),
      )}
    </table>
  );
}
