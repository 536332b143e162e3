import { expect, test } from 'vitest';
import { openStore } from '../../../e2e/support/core.ts';

test.each([0, 1, 120, 249])(
  'switching between long branches that part at entry %i gives each whole',
  (at) => {
    const store = openStore();
    const { entries } = store;
    const chatId = store.chats.blank();
    const grow = () => {
      store.transaction(() => {
        for (let n = 0; n < 250; n++) entries.append(chatId, { kind: 'notice', text: String(n) });
      });
      return [...entries.path(chatId)];
    };
    const first = grow();
    entries.fork(chatId, first[at].id, { kind: 'retry' });
    const second = grow();

    for (const branch of [first, second]) {
      entries.switchTo(chatId, branch[at].id);
      expect(entries.path(chatId)).toEqual(branch);
    }
  },
);
