import type { Call } from '#shared/chat/calls';
import { stringifyJson } from '#shared/json/exact-json';
import { countTokens, formatDuration, truncate } from '#shared/text/format';
import { MODE_WORDS } from '#shared/settings/settings';
import { pathsIn, shortPath } from '../folds/paths';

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
    case 'rule':
      return { short: 'by rule', long: `${verb} by the rule ${approver.rule}` };
    case 'mode':
      return { short: 'by mode', long: `${verb} by the mode “${MODE_WORDS[approver.mode].label}”` };
    default:
      return undefined;
  }
}

/** What a call is about: its paths, and then its other arguments. Beside a path, long ones are left to the opened card. */
export function gist({ arguments: args }: Call): string {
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

/** For the opened card. */
export function factsOf({ tool, title, startedAt, endedAt, outcome }: Call): string {
  return [
    title && tool,
    startedAt !== undefined && endedAt !== undefined && formatDuration(endedAt - startedAt),
    outcome?.raw && countTokens(outcome.tokens),
  ]
    .filter(Boolean)
    .join(' · ');
}
