import { stringifyJson } from '#shared/json/exact-json';
import type { Call } from '#shared/chat/calls';
import { count, formatNumber, truncate } from '#shared/text/format';
import type { ToolLabels } from '#shared/servers/servers';
import type { WebTool } from '#shared/chat/web';
import { type Deed, deedOf, type Effect, isChange } from './deeds';
import { countDistinct } from './paths';

const MOST_PHRASES = 4;
const NAME_CHARS = 40;

export interface RunSummary {
  words: string;
  /** What best stands for the run, where that is known. */
  effect?: Effect;
}

interface Step {
  call: Call;
  deed?: Deed;
}

const times = (amount: number): string =>
  amount === 1 ? '' : amount === 2 ? ' twice' : ` ${formatNumber(amount)} times`;

function nameOf(calls: Call[]): string {
  const [{ server = 'Trefoil', tool, title } = {} as Partial<Call>] = calls;
  return truncate((calls.every((call) => call.tool === tool) && title) || server, NAME_CHARS);
}

/** `before` is the deed of the phrase before this one, whose noun need not be said again. */
function phraseOf(steps: Step[], before?: Deed): string {
  const deed = steps[0]?.deed;
  if (!deed) return `used ${nameOf(steps.map(({ call }) => call))}${times(steps.length)}`;
  const { verb, noun, countedBy } = deed;
  if (countedBy === 'times') return `${verb} ${truncate(noun, NAME_CHARS)}${times(steps.length)}`;
  if (countedBy === 'things') return `${verb} ${count(steps.length, truncate(noun, NAME_CHARS))}`;
  const amount = countDistinct(
    steps.flatMap((step) => (step.deed?.countedBy === 'paths' ? step.deed.paths : [])),
  );
  const isUnderstood = before?.countedBy === 'paths' && before.noun === noun;
  return `${verb} ${isUnderstood ? formatNumber(amount) : count(amount, noun)}`;
}

/** Where there is not room for all, changes matter most, and then what might be one. */
const rank = ([step]: Step[]): number => (!step?.deed ? 1 : isChange(step.deed.effect) ? 0 : 2);

function webPhrases(uses: WebTool[]): string[] {
  const searches = uses.filter((tool) => tool === 'web_search').length;
  return [
    ...(searches > 0 ? [`searched the web${times(searches)}`] : []),
    ...(uses.length > searches ? [`fetched ${count(uses.length - searches, 'page')}`] : []),
  ];
}

/** One line for finished calls, such as "Read 8 files, edited 4". */
export function summarise(
  calls: Call[],
  labelsOf: (call: Call) => ToolLabels | undefined,
  webUses: WebTool[] = [],
): RunSummary {
  const steps = calls.map((call): Step => ({ call, deed: deedOf(call, labelsOf(call)) }));
  const groups = [
    ...Map.groupBy(steps, ({ call, deed }) =>
      stringifyJson(deed ? [deed.verb, deed.noun, deed.countedBy] : [call.server]),
    ).values(),
  ];
  const ranked = groups.toSorted((a, b) => rank(a) - rank(b));
  const chosen = new Set(ranked.slice(0, groups.length > MOST_PHRASES ? MOST_PHRASES - 1 : MOST_PHRASES));
  const told = groups.filter((group) => chosen.has(group));
  const phrases = told.map((group, index) => phraseOf(group, told[index - 1]?.[0]?.deed));
  const untold = calls.length - told.flat().length;
  const line = [
    ...phrases,
    ...webPhrases(webUses),
    ...(untold > 0 ? [`and ${count(untold, 'more call')}`] : []),
  ].join(', ');
  return { words: line.charAt(0).toUpperCase() + line.slice(1), effect: ranked[0]?.[0]?.deed?.effect };
}
