import { createHash, randomUUID } from 'node:crypto';
import { blocksOf, canonical, isThinking, refuseIf } from './rejection.ts';

/** Calls `visit` for each thinking block with a hash of all that precedes it, and returns the hash of the whole. */
function walk({ system, tools = [], messages }, visit?) {
  const hash = createHash('sha256').update(canonical([system, tools.filter((tool) => !tool.defer_loading)]));
  messages.forEach((message, m) =>
    blocksOf(message).forEach((block, b) => {
      if (isThinking(block)) visit?.(block, hash.copy().digest('hex'), `messages.${m}.content.${b}`);
      else hash.update(canonical([message.role, block]));
    }),
  );
  return hash.digest('hex');
}

/** Signs thinking to the conversation before it, as the API does, and checks what comes back. */
export class Signatures {
  #issued = new Map();

  sign(request, thinking) {
    let previous;
    const prefix = walk(request, (block) => (previous = block.signature));
    const signature = randomUUID();
    this.#issued.set(signature, { prefix, previous, thinking });
    return signature;
  }

  check(request, model) {
    let previous;
    walk(request, (block, prefix, path) => {
      const issued = this.#issued.get(block.signature);
      refuseIf(!issued, path, 'Invalid `signature` in `thinking` block');
      refuseIf(
        issued.thinking !== block.thinking,
        path,
        '`thinking` blocks in the latest assistant message cannot be modified',
      );
      const unbound = issued.prefix !== prefix || (previous && issued.previous !== previous);
      refuseIf(
        model.checksPrefix && unbound,
        path,
        'Invalid `signature` in `thinking` block. The block is bound to a different conversation',
      );
      previous = block.signature;
    });
  }
}
