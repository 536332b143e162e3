import type { ScriptError } from '#shared/scripts/messages';
import { show } from './output';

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

export function describeError(error: unknown): ScriptError {
  if (!(error instanceof Error)) return { message: `The script threw ${show(error)}` };
  const inStack = new RegExp(`${SCRIPT_FILE}:(\\d+)`).exec(error.stack ?? '')?.[1];
  const line = error instanceof SourceError ? error.line : undefined;
  return {
    message: `${error.name}: ${error.message}`,
    line: line ?? (inStack ? Number(inStack) : undefined),
  };
}
