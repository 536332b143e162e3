import inspect from 'object-inspect';

/** The first lines go out one by one, so that they are not lost if the script has to be ended. */
const PROMPT_LINES = 1_000;
const BATCH_CHARS = 20_000;

export const show = (value: unknown): string =>
  typeof value === 'string' ? value : inspect(value, { depth: 20 });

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
    this.#batch += `${values.map(show).join(' ')}\n`;
    if (++this.#lines <= PROMPT_LINES || this.#batch.length > BATCH_CHARS) this.flush();
  }

  flush(): void {
    if (this.#batch) this.send(this.#batch);
    this.#batch = '';
  }
}
