import inspect from 'object-inspect';
import type { ScriptError } from '#shared/scripts/messages';

/** The name that the script has in stack traces. */
export const SCRIPT_FILE = 'trefoil-script';

export const NOTHING_LEFT =
  'The script was ended: it waits for a promise that nothing will settle, since no call or timer is left.';

/** An error that was found before the script ran, and so has no stack that tells its line. */
export class SourceError extends Error {
  constructor(
    name: string,
    message: string,
    readonly line?: number,
  ) {
    super(message);
    this.name = name;
  }
}

const ADVICE: [RegExp, string][] = [
  [
    /^(process|document|window|__dirname) is not defined/,
    '. This is neither Node nor a page: use console.log, return, throw and files.',
  ],
  [/Unable to load image/i, ". Give a picture as { data: 'image/png;base64,…' }, and not by its path."],
];

export function describeError(error: unknown): ScriptError {
  if (typeof error === 'string') return describeError(new SourceError('Error', error));
  if (!(error instanceof Error)) return { message: `The script threw ${inspect(error)}` };
  const inStack = new RegExp(`${SCRIPT_FILE}:(\\d+)`).exec(error.stack ?? '')?.[1];
  const line = error instanceof SourceError ? error.line : undefined;
  const advice = ADVICE.find(([sign]) => sign.test(error.message))?.[1] ?? '';
  return {
    message: `${error.name}: ${error.message}${advice}`,
    line: line ?? (inStack ? Number(inStack) : undefined),
  };
}
