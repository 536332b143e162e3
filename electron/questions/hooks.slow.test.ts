import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { use } from '../../e2e/model/double.ts';
import { BYPASS, harness } from '../../e2e/support/core.ts';
import { isWindows } from '../../e2e/support/platform.ts';
import { tool } from '../../e2e/support/servers.ts';
import { matchesServer } from './hooks';

const schema = { type: 'object', properties: { n: { type: 'integer', maximum: 9 } }, required: ['n'] };
const printing = (hookEventName, action, content?) =>
  `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName, action, content } })}'`;

async function ask(events, settings = {}) {
  const app = harness();
  const server = app.scripted({
    tools: [tool('ask', { does: { ask: { message: '$(touch pwned) How many?', requestedSchema: schema } } })],
  });
  const group = (hooks) => [
    {
      matcher: 's',
      hooks: hooks.map((hook) => ({
        type: 'command',
        ...(typeof hook === 'string' ? { command: hook } : hook),
      })),
    },
  ];
  const hooks = Object.fromEntries(Object.entries(events).map(([event, list]) => [event, group(list)]));
  await app.start({ servers: { s: server.config }, settings: { ...BYPASS, hooks, ...settings } });
  await app.send('Count the quinces', use('mcp__s__ask'));
  const answered = async () => (await app.idle(), server.answers()[0]);
  return { app, answered, file: (name) => readFileSync(join(app.home, name), 'utf8') };
}

test.each([
  [undefined, true],
  ['', true],
  ['*', true],
  ['jira', false],
  ['my-jira', true],
  ['git | my-jira', true],
  ['git,my-jira', true],
  ['ji.a', true],
  ['^jira', false],
])('the matcher %j gives %s for my-jira', (matcher, expected) => {
  expect(matchesServer(matcher, 'my-jira')).toBe(expected);
});

test.skipIf(isWindows)(
  'a hook gets Claude Code’s input and a transcript that is then removed, and answers in the person’s place',
  async () => {
    const copy = `cat > input.json; cp "$(sed 's/.*"transcript_path":"\\([^"]*\\)".*/\\1/' input.json)" transcript.jsonl`;
    const { app, answered, file } = await ask({
      Elicitation: [`${copy}; ${printing('Elicitation', 'accept', { n: 3 })}`],
      ElicitationResult: ['exit 2'],
    });
    expect(await answered()).toEqual({ action: 'accept', content: { n: 3 } });
    const input = JSON.parse(file('input.json'));
    expect(input).toEqual({
      session_id: app.chatId,
      transcript_path: expect.any(String),
      cwd: app.home,
      permission_mode: 'bypassPermissions',
      hook_event_name: 'Elicitation',
      mcp_server_name: 's',
      message: '$(touch pwned) How many?',
      mode: 'form',
      requested_schema: schema,
    });
    expect(file('transcript.jsonl')).toContain('Count the quinces');
    expect([input.transcript_path, join(app.home, 'pwned')].filter(existsSync)).toEqual([]);
    expect(app.notices()).toEqual([expect.stringContaining('A hook answered')]);
  },
);

test.skipIf(isWindows).each([
  [[`${printing('Elicitation', 'accept', { n: 3 })}; exit 2`], 'decline'],
  [['echo \'{"decision":"block"}\''], 'decline'],
  [[printing('Elicitation', 'accept', { n: 3 }), printing('Elicitation', 'decline')], 'decline'],
  [[{ command: 'exit 1', onFailure: 'block' }], 'decline'],
  [
    [{ command: 'echo', args: ['{"hookSpecificOutput":{"hookEventName":"Elicitation","action":"cancel"}}'] }],
    'cancel',
  ],
])('%j answers %s', async (hooks, action) => {
  expect(await (await ask({ Elicitation: hooks })).answered()).toEqual({ action });
});

test.skipIf(isWindows).each([
  ['true', undefined],
  ['echo broken >&2; exit 1', /exit code 1 \(broken\)/],
  [{ command: 'sleep 100', timeout: 0.05 }, /timed out/],
  [{ command: '/no/such/hook', args: [] }, /could not start/],
  ['echo hello', /invalid answer.*\(hello\)/],
  [`echo '{"action":"accept","content":{"n":3}}'`, /invalid answer.*\(\{"action":"accept","content":\{…\)/],
  [`echo '{"hookSpecificOutput":{"content":{"n":3}}}'`, /invalid answer/],
  [`echo '{"continue":true}'`, undefined],
  ['echo cause >&2; echo version >&2; exit 1', /\(cause version\)/],
  [printing('Elicitation', 'accept', { n: 10 }), /invalid answer: “n”: Enter a whole number of 9 or less/],
  [printing('Elicitation', 'accept', { n: '3' }), /invalid answer/],
  [printing('Elicitation', 'accept'), /invalid answer: “n”: This is required/],
])('%j leaves the question to the person', async (hook, reason) => {
  const { app } = await ask({ Elicitation: [hook] });
  expect((await app.question()).hookFailure).toEqual(reason && expect.stringMatching(reason));
});

test.skipIf(isWindows).each([
  [['if then'], /declined it\. The Elicitation hook ended with exit code 2 \(.*syntax error/i],
  [[`echo '{"decision":"block","reason":"Not on Fridays"}'`], /Not on Fridays/],
  [[{ command: 'echo no token; exit 3', onFailure: 'block' }], /declined.*exit code 3 \(no token\)/],
  [[printing('Elicitation', 'accept', { n: 3 }), 'exit 1'], /accepted.*exit code 1/],
])('the note about %j gives the reason', async (hooks, note) => {
  const { app, answered } = await ask({ Elicitation: hooks });
  await answered();
  expect(app.notices()).toEqual([expect.stringMatching(note)]);
});

test.skipIf(isWindows)('a hook that repeats the answer does not get it stored', async () => {
  const { app, answered } = await ask({ ElicitationResult: ['echo Bad: -4711 >&2; cat; exit 2'] });
  await app.answer({ action: 'submit', draft: { n: '-4711' } });
  await answered();
  expect(app.notices()).toEqual([expect.stringContaining('exit code 2 (Bad: …')]);
  expect(app.notices()[0]).not.toContain('-4711');
});

test('disableAllHooks turns them off', async () => {
  const { app } = await ask({ Elicitation: ['exit 2'] }, { disableAllHooks: true });
  expect((await app.question()).body.kind).toBe('form');
});

test.skipIf(isWindows)('an ElicitationResult hook sees the answer and replaces it', async () => {
  const { app, answered, file } = await ask({
    ElicitationResult: [`cat > input.json; ${printing('ElicitationResult', 'accept', { n: 9 })}`],
  });
  await app.answer({ action: 'submit', draft: { n: '1' } });
  expect(await answered()).toEqual({ action: 'accept', content: { n: 9 } });
  expect(JSON.parse(file('input.json'))).toMatchObject({
    hook_event_name: 'ElicitationResult',
    action: 'accept',
    content: { n: 1 },
  });
});

test.skipIf(isWindows)(
  'when an ElicitationResult hook fails, the person decides whether their answer still goes',
  async () => {
    const { app, answered } = await ask({ ElicitationResult: ['exit 1'] });
    await app.answer({ action: 'submit', draft: { n: '1' } });
    expect(await app.answer({ action: 'submit', draft: { n: '1' } })).toMatchObject({
      hookFailure: expect.stringContaining('exit code 1'),
      body: { fields: [{ default: 1 }] },
    });
    expect(await answered()).toEqual({ action: 'accept', content: { n: 1 } });
  },
);
