import { truncate } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import type { LogLine } from '#shared/servers/servers';

const KEPT_LINES = LIMITS.serverLogLines;
const LINE_CHARS = 2_000;
const SHORTEST_SECRET = 6;

/** One server's recent output and messages. It is bounded, and held in memory only. */
export class ServerLog {
  #lines: LogLine[] = [];
  #nextId = 0;
  readonly #secrets = new Set<string>();

  get lines(): LogLine[] {
    return this.#lines.slice(-KEPT_LINES);
  }

  /** From now on, these values are masked wherever they appear. */
  hide(values: string[]): void {
    for (const value of values.filter(({ length }) => length >= SHORTEST_SECRET)) {
      for (const form of [
        value,
        JSON.stringify(value).slice(1, -1),
        encodeURIComponent(value.toWellFormed()),
      ])
        this.#secrets.add(form);
    }
  }

  mask(text: string): string {
    let masked = text;
    for (const secret of this.#secrets) masked = masked.replaceAll(secret, '••••');
    return masked;
  }

  /** Gives the new line's id. */
  add(kind: LogLine['kind'], text: string, role?: Pick<LogLine, 'isRequest' | 'answers'>): number {
    const id = this.#nextId++;
    const line = truncate(this.mask(text.slice(0, 4 * LINE_CHARS)), LINE_CHARS);
    // A slice would keep all of a large message alive, so the text is copied.
    this.#lines.push({ id, time: Date.now(), kind, text: Buffer.from(line).toString(), ...role });
    if (this.#lines.length > 2 * KEPT_LINES) this.#lines = this.lines;
    return id;
  }
}
