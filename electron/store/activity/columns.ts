// What is copied from a call into columns, so that Activity can filter without reading most calls' bodies.
import type { Call } from '#shared/chat/calls';
import { isNested } from '#shared/json/exact-number';
import { sliceText, truncate } from '#shared/text/format';

/** The index holds this much of every call. Only for a longer one must a search read the body. */
export const SEARCHED_CHARS = 500;
const GIST_CHARS = 200;
const MOST_VALUES = 1_000;
const LATEST_DATE = 8.64e15;

/** The texts and numbers in the arguments, the outermost first, each on one line. */
function valuesIn(args: unknown): string[] {
  const found: unknown[] = [args];
  for (const value of found)
    if (isNested(value))
      found.push(...(Object.values(value) as unknown[]).slice(0, MOST_VALUES - found.length));
  return found
    .filter((value) => !isNested(value) && value !== '')
    .map((value) => sliceText(String(value).replace(/[\s\p{Cc}]+/gu, ' '), 0, SEARCHED_CHARS));
}

export const gistOf = (call: Call): string => truncate(valuesIn(call.arguments).join(', '), GIST_CHARS);

export const folded = (text: string): string => text.normalize('NFKC').toLowerCase();

/** Short values go first, so that a long text never crowds out a path or an address. */
function wordsOf({ tool, title, server, arguments: args, strangers = [], asked = [] }: Call): string {
  const addresses = [...strangers.map(({ text }) => text), ...asked.map(({ host }) => host)];
  const values = valuesIn(args).sort((a, b) => a.length - b.length);
  return sliceText(folded([tool, title, server, ...addresses, ...values].join(' ')), 0, SEARCHED_CHARS);
}

/** Only a tool's own label makes it a read, and files that changed outweigh the label. */
const isChange = ({ labels, changes }: Call): boolean =>
  labels?.readOnly !== true || Boolean(changes?.length);

/** An archive may hold any number. */
function timeOf({ startedAt, endedAt }: Call): number | null {
  const at = startedAt ?? endedAt;
  return at !== undefined && Math.abs(at) < LATEST_DATE ? Math.trunc(at) : null;
}

type Columns = [at: number | null, isChange: number, fromView: number, server: string | null, words: string];

export function columnsOf(call: Call): Columns {
  return [
    timeOf(call),
    Number(isChange(call)),
    Number(call.origin === 'view'),
    call.server ?? null,
    wordsOf(call),
  ];
}
