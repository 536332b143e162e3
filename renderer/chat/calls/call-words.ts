import { SKILL_TOOL } from '#shared/chat/skills';
import { asString } from '#shared/json/json';
import { RUN_TOOL } from '#shared/scripts/script';
import type { Call, Tally } from '#shared/chat/calls';
import { stringifyJson } from '#shared/json/exact-json';
import { countTokens, formatDuration, isBlank, truncate } from '#shared/text/format';
import { MODE_WORDS } from '#shared/settings/settings';
import { summariseTallies } from '../folds/summary';
import { pathsIn, shortPath } from '../folds/paths';

const TITLE_CHARS = 120;

export function decidedBy({ approver, state }: Call): { short: string; long: string } | undefined {
  const verb = state === 'denied' ? 'Denied' : 'Allowed';
  switch (approver?.by) {
    case 'person':
      return { short: 'by you', long: `${verb} by you` };
    case 'chat':
      return {
        short: 'by you',
        long: `${verb} by you for this chat: ${approver.allowance ?? 'the whole server'}`,
      };
    case 'view':
      return { short: 'by you', long: `${verb} by you, while the view was open` };
    case 'script':
      return { short: 'by you', long: `${verb} by you, for the rest of the script` };
    case 'rule':
      return { short: 'by rule', long: `${verb} by the rule ${approver.rule}` };
    case 'mode':
      return { short: 'by mode', long: `${verb} by the mode “${MODE_WORDS[approver.mode].label}”` };
    default:
      return undefined;
  }
}

/** A script goes by the title that Claude gave it. */
export const titleOf = ({ tool, title, server, arguments: args }: Call): string =>
  (tool === RUN_TOOL && !server && truncate(asString(args.title) ?? '', TITLE_CHARS).trim()) || title || tool;

function aboutScript(tallies: Tally[]): string {
  const calls = summariseTallies(tallies.filter(({ server }) => server !== undefined));
  return calls ? `a script: ${calls}` : 'a script';
}

/** What a call is about: its paths, and then its other arguments. Beside a path, long ones are left to the opened card. */
export function gist({ tool, arguments: args, children }: Call): string {
  if (tool === RUN_TOOL) return aboutScript(children?.tallies ?? []);
  if (tool === SKILL_TOOL)
    return args.name
      ? [args.name, args.file].flatMap((one) => asString(one) ?? []).join(' › ')
      : `looked for “${asString(args.search) ?? ''}”`;
  const paths = new Set(pathsIn(args));
  const values = Object.values(args);
  const others =
    paths.size === 0
      ? values.map((value) => (typeof value === 'string' ? value : stringifyJson(value)))
      : values.filter((value) => typeof value === 'string' && !paths.has(value) && !value.includes('\n'));
  return truncate([...[...paths].map(shortPath), ...others].join('  '), 200);
}

/** Why a call gave no ordinary result. */
export function reasonOf({ state, outcome }: Call): string | undefined {
  if (state === 'done' || !outcome) return undefined;
  const text = outcome.parts.find((part) => part.kind === 'text');
  // What is only shown is in sight already, and the blocks then hold a note for Claude.
  if (outcome.parts.some(({ onlyShown }) => onlyShown)) return text?.onlyShown ? undefined : text?.text;
  return text?.text ?? outcome.blocks.find((block) => block.type === 'text')?.text;
}

const TELLS_OF_FAILURE = /error|fail|fatal|exception|panic|denied|not (found|ok)|\bERR\b|[✖✗]/i;
const PREVIEW_LINES = 3;

/** A command's output may open with notices. This guesses which lines matter, and the opened card has them all. */
export function previewOf(reason: string): string {
  const lines = reason.split('\n').filter((line) => !isBlank(line));
  const telling = lines.length > PREVIEW_LINES ? lines.filter((line) => TELLS_OF_FAILURE.test(line)) : [];
  return (telling.length > 0 ? telling : lines).join('\n');
}

/** For the opened card. */
export function factsOf({ tool, title, startedAt, endedAt, outcome }: Call): string {
  return [
    title && tool,
    startedAt !== undefined && endedAt !== undefined && formatDuration(endedAt - startedAt),
    outcome?.raw && outcome.tokens > 0 && countTokens(outcome.tokens),
  ]
    .filter(Boolean)
    .join(' · ');
}
