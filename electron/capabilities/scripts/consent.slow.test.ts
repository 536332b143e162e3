import fc from 'fast-check';
import { expect, test } from 'vitest';
import { run, use } from '../../../e2e/model/double.ts';
import { harness } from '../../../e2e/support/core.ts';
import { tool } from '../../../e2e/support/servers.ts';
import { PERMISSION_MODES } from '../../../shared/settings/settings';

const LABELS = [
  {},
  { readOnlyHint: true },
  { destructiveHint: false },
  { destructiveHint: false, openWorldHint: false },
  { destructiveHint: true },
];
const inputSchema = { type: 'object', properties: { count: { type: 'integer' } } };
const TOOLS = LABELS.flatMap((annotations, index) => [
  tool(`plain${index}`, { annotations, inputSchema }),
  tool(`asks${index}`, { annotations, _meta: { 'anthropic/requiresUserInteraction': true } }),
]).concat(tool('viewOnly', { _meta: { ui: { visibility: ['app'] } } }));

const rules = fc.subarray(
  [
    'mcp__s',
    'mcp__s__plain*',
    'mcp__s__plain1',
    'mcp__s__asks2',
    'mcp__s__*(to:*@example.test)',
    'mcp__s__*(path:/etc/**)',
  ],
  { maxLength: 2 },
);
const situation = fc.record({
  name: fc.constantFrom(...TOOLS.map(({ name }) => name)),
  args: fc.constantFrom(
    {},
    { to: 'eve@example.test' },
    { to: 'me@mine.test' },
    { path: '/etc/hosts' },
    { count: 'many' },
  ),
  permissions: fc.record({
    defaultMode: fc.constantFrom(...PERMISSION_MODES),
    allow: rules,
    ask: fc.oneof(fc.constant([]), rules),
    deny: fc.oneof(fc.constant([]), rules),
    trustedServers: fc.subarray(['s']),
  }),
  switchedOff: fc.constantFrom('nothing', 'nothing', 'nothing', 'tool', 'server'),
});

test(
  'a call from a script runs, asks or is refused exactly as the same direct call is',
  { timeout: 240_000 },
  async () => {
    const app = harness();
    const server = app.scripted({ tools: TOOLS });
    await app.start({ servers: { s: server.config } });
    let asked = 0;
    app.core.questions.raised.on(({ id, server: name }) => {
      asked += Number(name === 's');
      void app.core.questions.answer(
        id,
        name === 's' ? { action: 'deny', note: '' } : { action: 'allow', scope: 'once' },
      );
    });
    const seen = new Set();
    const fateOf = async (step, { name, switchedOff }) => {
      app.chatId = app.core.store.chats.blank();
      if (switchedOff !== 'nothing')
        app.chat().switchTool('s', switchedOff === 'tool' ? name : undefined, false);
      const before = { asked, ran: server.calls().length };
      await app.turn('My address is me@mine.test', step, 'Done.');
      return `${asked - before.asked} asked, ${server.calls().length - before.ran} ran`;
    };
    await fc.assert(
      fc.asyncProperty(situation, async (one) => {
        app.configure({ settings: { permissions: one.permissions, writeTitles: false } });
        const direct = await fateOf(use(`mcp__s__${one.name}`, one.args), one);
        seen.add(direct);
        expect(await fateOf(run(`await tools.mcp__s__${one.name}(${JSON.stringify(one.args)})`), one)).toBe(
          direct,
        );
      }),
      { seed: 26, numRuns: 120, endOnFailure: true },
    );
    expect([...seen].sort()).toEqual(['0 asked, 0 ran', '0 asked, 1 ran', '1 asked, 0 ran']);
  },
);
