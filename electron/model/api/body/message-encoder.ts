import type { BetaMessageParam } from '@anthropic-ai/sdk/resources/beta/messages/messages';
import { stringifyJson } from '#shared/json/exact-json';
import { isNested } from '#shared/json/exact-number';
import type { JsonObject } from '#shared/json/json';

/** Messages are encoded in runs of this many, because one at a time is slow. */
const RUN_LENGTH = 32;

interface Run {
  messages: BetaMessageParam[];
  /** Their JSON, after a comma or the opening bracket. */
  bytes: Buffer;
}

/** Whether two values are sure to give the same JSON. Unlike `sameJson` it writes none, and the order of keys counts. */
function writeAlike(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) || Array.isArray(b))
    return (
      Array.isArray(a) &&
      Array.isArray(b) &&
      a.length === b.length &&
      a.every((item, index) => writeAlike(item, b[index]))
    );
  if (!isNested(a) || !isNested(b)) return false;
  const keys = Object.keys(a);
  const others = Object.keys(b);
  return (
    keys.length === others.length &&
    keys.every(
      (key, index) => key === others[index] && writeAlike((a as JsonObject)[key], (b as JsonObject)[key]),
    )
  );
}

/**
 * Writes the messages of one request after another as JSON. Each request of a turn mostly repeats the one before, so the
 * bytes of messages that are still the same are used again. A message must not be altered once it has been given.
 */
export class MessageEncoder {
  #runs: Run[] = [];

  /** The list's JSON, in pieces. */
  encode(all: BetaMessageParam[]): Buffer[] {
    this.#runs = Array.from({ length: Math.ceil(all.length / RUN_LENGTH) || 1 }, (_, index) => {
      const messages = all.slice(index * RUN_LENGTH, (index + 1) * RUN_LENGTH);
      const before = this.#runs[index];
      if (before && writeAlike(before.messages, messages)) return before;
      const bytes = Buffer.from(stringifyJson(messages)).subarray(0, -1);
      if (index > 0) bytes.write(',');
      return { messages, bytes };
    });
    return [...this.#runs.map(({ bytes }) => bytes), Buffer.from(']')];
  }
}
