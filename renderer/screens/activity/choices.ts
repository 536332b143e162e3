import { create } from 'zustand';
import type { ActivityCursor, ActivityFilter } from '#shared/chat/activity';

export const PERIODS = {
  any: 'Any day',
  today: 'Today',
  yesterday: 'Yesterday',
  week: 'Last 7 days',
  month: 'Last 30 days',
  day: 'One day…',
};

export interface Choices {
  changesOnly: boolean;
  period: keyof typeof PERIODS;
  /** For the period `day`, as a date field gives it. Like the rest, it is empty when not chosen. */
  day: string;
  server: string;
  project: string;
  words: string;
}

export const UNFILTERED = { period: 'any', day: '', server: '', project: '', words: '' } as const;

/** They outlast a visit to a call's chat. `pages` holds the last row of each page that is newer than the one shown. */
export const useActivityChoices = create<Choices & { pages: ActivityCursor[] }>(() => ({
  ...UNFILTERED,
  changesOnly: true,
  pages: [],
}));

export function choose(change: Partial<Choices>): void {
  useActivityChoices.setState({ ...change, pages: [] });
}

/** By the calendar, since a day on which the clocks change is not 24 hours long. */
const midnight = (date: Date, daysOn: number): number =>
  new Date(date.getFullYear(), date.getMonth(), date.getDate() + daysOn).getTime();

function timesOf({ period, day }: Choices): Pick<ActivityFilter, 'since' | 'until'> {
  const [now, chosen] = [new Date(), new Date(`${day}T12:00`)];
  return {
    any: {},
    today: { since: midnight(now, 0) },
    yesterday: { since: midnight(now, -1), until: midnight(now, 0) },
    week: { since: midnight(now, -6) },
    month: { since: midnight(now, -29) },
    day: Number.isNaN(chosen.getTime()) ? {} : { since: midnight(chosen, 0), until: midnight(chosen, 1) },
  }[period];
}

export function filterOf(choices: Choices): ActivityFilter {
  const { changesOnly, server, project, words } = choices;
  return {
    changesOnly,
    ...timesOf(choices),
    server: server || undefined,
    project: project || undefined,
    words,
  };
}

export const isNarrowed = ({ period, server, project, words }: Choices): boolean =>
  period !== 'any' || `${server}${project}${words.trim()}` !== '';
