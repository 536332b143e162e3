import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BYPASS, harness } from '../../../e2e/support/core.ts';
import { DAY_PIN, DAY_TOOLS, scriptedDay } from '../../../e2e/support/scripted-day.ts';

test.each([{}, { cachesByBlock: true }])(
  'over a day in three chats, each request reads from the cache all that it shares with an earlier one: %j',
  async (facts) => {
    vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const app = harness();
    const { store, projectChats, models } = await app.start({
      servers: { s0: app.scripted({ tools: DAY_TOOLS }).config },
      settings: { ...BYPASS, webSearch: true },
    });
    models.learn(app.chat().scope.model, facts);
    const path = join(app.home, 'harbour.txt');
    writeFileSync(path, DAY_PIN);
    const project = store.projects.create({ name: 'Harbour', pinned: [{ kind: 'file', path }] });
    const chats = [];
    for (const { chat, text, steps } of scriptedDay()) {
      app.chatId = chats[chat] ??= projectChats.newChat(chat < 2 ? project : undefined);
      await app.turn(text, ...steps);
      expect(app.notices()).toEqual([]);
      vi.setSystemTime(Date.now() + 61_000);
    }
    const { uses } = app.model.cache;
    expect(uses.map(({ read }) => read)).toEqual(uses.map(({ shared }) => shared));
    // The second chat shares the pinned file, and the third only the tools and the system prompt.
    expect(uses[1].read).toBeGreaterThan(DAY_PIN.length / 2.8);
    expect(uses[4].read).toBeGreaterThan(1_000);
  },
);
