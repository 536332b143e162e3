import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Store } from '../../electron/store/store';
import { startProcess } from '../support/processes.ts';
import { ROOT } from '../support/servers.ts';

/** Real words in their real proportions, from a source that is always at hand. */
const WORDS = readFileSync(join(ROOT, 'node_modules/electron/electron.d.ts'), 'utf8').match(
  /[A-Za-z]{2,14}/g,
);
let next = 0;
export const words = (count) => Array.from({ length: count }, () => WORDS[next++ % WORDS.length]).join(' ');

const section = () =>
  `## ${words(4)}\n\n${words(50)} **${words(2)}** \`${words(1)}\`.\n\n- ${words(10)}\n- ${words(10)}\n\n` +
  `\`\`\`ts\n${Array.from({ length: 12 }, (_, n) => `const value${n} = await load("${words(2)}", ${n});`).join('\n')}\n\`\`\`\n\n`;

export function markdown(bytes) {
  let text = '';
  while (text.length < bytes) text += section();
  return text;
}

/** A transaction for each message would take hours for a million of them. */
const CHATS_PER_TRANSACTION = 50;

function addChat({ whole }, size, index, at, prose) {
  const id = randomUUID();
  whole.create({ id, title: `Chat ${index}`, updatedAt: at, pinned: false, options: {} });
  let leaf = null;
  for (let n = 0; n < size; n += 2) {
    const text = n >= size - 2 ? `End of chat ${index}.` : n % 10 === 0 ? section() : prose(60);
    leaf = whole.add(id, leaf, at, { kind: 'user', text: prose(20), attachments: [] });
    leaf = whole.add(id, leaf, at, {
      kind: 'assistant',
      model: '',
      blocks: [{ type: 'text', text }],
      stopReason: 'end_turn',
    });
  }
  whole.moveLeaf(id, leaf);
  return id;
}

/** Stores chats of these many messages, oldest first, and gives their ids. One reply in five has code. */
export async function seed(home, sizes, prose = words) {
  const store = new Store(home, startProcess);
  const firstAt = Date.now() - sizes.length;
  const ids = [];
  while (ids.length < sizes.length)
    store.transaction(() => {
      for (const size of sizes.slice(ids.length, ids.length + CHATS_PER_TRANSACTION))
        ids.push(addChat(store, size, ids.length, firstAt + ids.length, prose));
    });
  store.remember('window').set('chat', ids.at(-1));
  await store.search.catchUp();
  await store.upkeep.run();
  store.close();
  return ids;
}
