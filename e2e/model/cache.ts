import { createHash } from 'node:crypto';
import { blocksOf, canonical, estimate, systemBlocksOf } from './rejection.ts';

const LIFE_MS = 5 * 60_000;
const REACH = 20;
const SMALLEST_TOKENS = 512;

/** Each block of a request, in the cache's order, with a hash and the size of all that leads up to it. */
function prefixesOf(request) {
  const blocks = [
    ...(request.tools ?? []).map((block) => ['tool', block]),
    ...systemBlocksOf(request).map((block) => ['system', block]),
    ...request.messages.flatMap((message) => blocksOf(message).map((block) => [message.role, block])),
  ];
  const hash = createHash('sha256').update(request.model);
  let tokens = 0;
  return blocks.map(([role, block], index) => ({
    key: hash
      .update(canonical([role, block]))
      .copy()
      .digest('hex'),
    tokens: (tokens += Math.floor(estimate(block))),
    isMarked: Boolean(block.cache_control ?? (index === blocks.length - 1 && request.cache_control)),
  }));
}

/** The prompt cache. It is written only at marks, and a mark finds an entry at most 20 blocks back. */
export class PromptCache {
  /** For each request: the tokens that it read, and those that it had in common with any earlier one. */
  uses = [];
  #usedAt = new Map();
  #seen = new Set();

  use(request) {
    const prefixes = prefixesOf(request);
    const marks = prefixes.flatMap(({ isMarked, tokens }, index) =>
      isMarked && tokens >= SMALLEST_TOKENS ? [index] : [],
    );
    const hit = prefixes.findLast(
      ({ key }, index) =>
        marks.some((mark) => index <= mark && mark - index < REACH) &&
        Date.now() - this.#usedAt.get(key) < LIFE_MS,
    );
    const read = hit?.tokens ?? 0;
    this.uses.push({ read, shared: prefixes.findLast(({ key }) => this.#seen.has(key))?.tokens ?? 0 });
    for (const { key } of prefixes) this.#seen.add(key);
    for (const mark of marks) this.#usedAt.set(prefixes[mark].key, Date.now());
    return { read, written: (prefixes[marks.at(-1)]?.tokens ?? 0) - read };
  }
}
