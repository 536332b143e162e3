import { Problem } from '#shared/base/failure';

const [QUOTE, BACKSLASH, OPEN, CLOSE] = Buffer.from('"\\{}');
/** What may stand between the objects: a list's punctuation, white space, a byte order mark, and a null. */
const BETWEEN = new Set(Buffer.from('[], \t\r\n\ufeffnull'));
const [OPEN_LIST, CLOSE_LIST] = Buffer.from('[]');

/**
 * The text of each outermost object in a JSON list, in JSON lines, or alone. Only one is held at a time, and one that is
 * longer than `maxBytes` comes as undefined.
 */
export async function* jsonItems(
  name: string,
  chunks: AsyncIterable<Buffer>,
  maxBytes: number,
): AsyncGenerator<string | undefined> {
  const scanner = new Scanner(name);
  let held: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    for (const { start, end, isLast } of scanner.spansIn(chunk)) {
      size += end - start;
      if (size > maxBytes) held = [];
      else held.push(chunk.subarray(start, end));
      if (!isLast) continue;
      const item = size > maxBytes ? undefined : Buffer.concat(held).toString();
      [held, size] = [[], 0];
      yield item;
    }
  }
  if (scanner.isUnfinished)
    throw new Problem(`${name} ends too early. It may not have been downloaded completely.`);
}

interface Span {
  start: number;
  end: number;
  isLast: boolean;
}

class Scanner {
  #depth = 0;
  #lists = 0;
  #inString = false;
  #isEscaped = false;
  #hasFound = false;

  constructor(private readonly name: string) {}

  get isUnfinished(): boolean {
    return this.#depth > 0 || this.#lists > 0;
  }

  *spansIn(chunk: Buffer): Generator<Span> {
    for (let at = 0; at < chunk.length;) {
      const start = this.#depth > 0 ? at : this.#nextObject(chunk, at);
      if (start === chunk.length) return;
      at = this.#endOfObject(chunk, start);
      yield { start, end: at, isLast: this.#depth === 0 };
    }
  }

  #nextObject(chunk: Buffer, from: number): number {
    for (let at = from; at < chunk.length; at++) {
      const byte = chunk[at] ?? 0;
      if (byte === OPEN) {
        this.#hasFound = true;
        return at;
      }
      if (byte === OPEN_LIST) this.#lists++;
      if (byte === CLOSE_LIST) this.#lists--;
      if (BETWEEN.has(byte)) continue;
      throw new Problem(
        this.#hasFound
          ? `${this.name} is damaged, and the rest of it cannot be read.`
          : `${this.name} is not an export: it is neither a zip file nor a list of chats in JSON.`,
      );
    }
    return chunk.length;
  }

  #endOfObject(chunk: Buffer, from: number): number {
    for (let at = from; at < chunk.length; at++) {
      const byte = chunk[at];
      if (this.#isEscaped) this.#isEscaped = false;
      else if (byte === QUOTE) this.#inString = !this.#inString;
      else if (this.#inString) this.#isEscaped = byte === BACKSLASH;
      else if (byte === OPEN) this.#depth++;
      else if (byte === CLOSE && --this.#depth === 0) return at + 1;
    }
    return chunk.length;
  }
}
