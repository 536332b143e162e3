import inspect from 'object-inspect';
import { describeError } from './errors';

/** The first lines go out one by one, so that they are not lost if the script has to be ended. */
const PROMPT_LINES = 1_000;
const BATCH_CHARS = 20_000;

export function show(value: unknown): string {
  if (!(value instanceof Error)) return typeof value === 'string' ? value : inspect(value, { depth: 20 });
  const { message, line } = describeError(value);
  return line === undefined ? message : `${message} (line ${line})`;
}

/** As in Node, %s and its like in the first value stand for those that follow. */
function formatted([first, ...rest]: unknown[]): string {
  const start =
    typeof first === 'string'
      ? first.replace(/%[sdifoOj]/g, (mark) => (rest.length > 0 ? show(rest.shift()) : mark))
      : show(first);
  return [start, ...rest.map(show)].join(' ');
}

/** What a script logs. */
export class Output {
  #lines = 0;
  #batch = '';

  constructor(private readonly send: (text: string) => void) {}

  get console(): object {
    const log = (...values: unknown[]): void => this.log(...values);
    const assert = (holds: unknown, ...values: unknown[]): void => {
      if (!holds) log('Assertion failed:', ...values);
    };
    return { ...console, log, info: log, warn: log, error: log, debug: log, table: log, dir: log, assert };
  }

  log(...values: unknown[]): void {
    this.#batch += `${values.length > 0 ? formatted(values) : ''}\n`;
    if (++this.#lines <= PROMPT_LINES || this.#batch.length > BATCH_CHARS) this.flush();
  }

  flush(): void {
    if (this.#batch) this.send(this.#batch);
    this.#batch = '';
  }
}
