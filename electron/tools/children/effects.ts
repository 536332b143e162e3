// What Claude is told of a script's calls that may have had effects. It is read from their rows, so it holds after a kill too.
import type { Call } from '#shared/chat/calls';
import { stringifyJson } from '#shared/json/exact-json';
import { formatNumber, truncate } from '#shared/text/format';
import type { Effect } from '../../store/calls';
import { headWithin } from '../../content/tokens';
import { toolAlias } from '../alias';
import { READ_OUTPUT } from '../limit';

const ARGUMENT_CHARS = 300;
const LISTED_TOKENS = 1_500;
const ID_ENDING = '/calls';

/** In the order in which they are listed, since Claude most needs to know of the first. */
const FATES = {
  unknown: 'may or may not have taken effect',
  failed: 'failed',
  done: 'ran',
  denied: 'denied',
  unsent: 'never ran',
};
type Fate = keyof typeof FATES;

function fateOf({ state, startedAt }: Call): Fate {
  if (state === 'done' || state === 'denied' || state === 'failed') return state;
  return state === 'never-ran' || startedAt === undefined ? 'unsent' : 'unknown';
}

const nameOf = ({ server = '', tool }: Call): string => toolAlias(server, tool);

function lineOf(call: Effect): string {
  return [
    `${FATES[fateOf(call)]}: ${nameOf(call)} ${truncate(stringifyJson(call.arguments), ARGUMENT_CHARS)}`,
    (call.state === 'done' || call.state === 'failed') && call.answer && `→ ${stringifyJson(call.answer)}`,
    call.edited && '(as the user edited it)',
    call.note && `(the user said: ${call.note})`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function listOf(calls: Effect[]): string {
  const byFate = Map.groupBy(calls, (call): string => fateOf(call));
  const lines = Object.keys(FATES).flatMap((fate) => byFate.get(fate)?.map(lineOf) ?? []);
  return lines.join('\n').toWellFormed();
}

/** The script whose list of calls has this id, if it is such an id. */
export const scriptListedAs = (id: string): string | undefined =>
  id.endsWith(ID_ENDING) ? id.slice(0, -ID_ENDING.length) : undefined;

/** Counts them all. It lists each if the script did not finish, and otherwise those that did not go as written. */
export function describeEffects(script: Call, calls: Effect[]): string | undefined {
  const { unbegun = 0, files = [] } = script.children ?? {};
  // A script that got to give a result has named its files there.
  const saved =
    script.state === 'unknown' &&
    files.length > 0 &&
    `[It had saved ${stringifyJson(files.map(({ name }) => name))}.]`;
  if (calls.length === 0) return saved || undefined;
  const counts = [...Map.groupBy(calls, nameOf)].map(([name, own]) => {
    const fates = [...Map.groupBy(own, fateOf)].map(
      ([fate, { length }]) => `${formatNumber(length)} ${FATES[fate]}`,
    );
    return `${name}: ${fates.join(', ')}`;
  });
  if (unbegun > 0) counts.push(`${formatNumber(unbegun)} further calls never ran`);
  const hasFinished = script.state === 'done';
  const list = listOf(
    calls.filter((call) => !hasFinished || call.state !== 'done' || call.edited || call.note),
  );
  const head = headWithin(list, LISTED_TOKENS);
  const isWhole = head.length === list.length;
  return [
    `[The script’s calls, apart from reads that succeeded. ${counts.join('. ')}.${hasFinished ? '' : ' Do not repeat those that ran.'}]`,
    saved,
    isWhole ? list : head.slice(0, Math.max(0, head.lastIndexOf('\n'))),
    !isWhole && `[The list is cut. For all of it, call ${READ_OUTPUT} with id "${script.id}${ID_ENDING}".]`,
  ]
    .filter(Boolean)
    .join('\n');
}
