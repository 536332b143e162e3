import { expect, test } from 'vitest';
import { resultsIn, use } from '../../../e2e/model/double.ts';
import { BYPASS, harness, temporaryFolder } from '../../../e2e/support/core.ts';
import { load, served, skilled, skillText, writeFiles } from '../../../e2e/support/skills.ts';

const FILES = { 'SKILL.md': skillText('memo', 'Lead with the ask.'), 'a.md': 'Form A' };
const [ONCE, ALWAYS, DENY] = [
  { action: 'allow', scope: 'once' },
  { action: 'allow', scope: 'always' },
  { action: 'deny', note: '' },
];

async function serving(script, others = {}) {
  const app = harness();
  const server = app.scripted(script);
  const servers = Object.entries(others).map(([name, own]) => [name, app.scripted(own).config]);
  await app.start({ servers: { docs: server.config, ...Object.fromEntries(servers) }, settings: BYPASS });
  return { app, server };
}

/** With an `answer`, a question is expected. */
async function call(app, step, answer?) {
  await app.send('Go', step, 'Done.');
  const question = answer && (await app.answer(answer));
  await app.idle();
  return { asked: question?.body, text: resultsIn(app.model.last)[0].text };
}

test('a skill from a server of the newer protocol loads, with its origin and its files', async () => {
  const app = harness();
  const folder = writeFiles(temporaryFolder(), {
    'memo/SKILL.md': FILES['SKILL.md'],
    'memo/my forms/é.md': 'Form A',
  });
  await app.start({ servers: { docs: skilled(folder) } });
  expect((await call(app, load('docs:memo'), ONCE)).text).toMatch(/server="docs"[^]*Lead with the ask/);
  expect((await call(app, load('docs:memo', 'my forms/é.md'))).text).toContain('Form A');
});

test('nothing is fetched before a yes, even where everything is allowed, and then only SKILL.md', async () => {
  const { app, server } = await serving(served('memo', FILES));
  expect((await call(app, load('docs:memo', 'a.md'))).text).toContain('Load the skill docs:memo first');
  expect((await call(app, load('docs:memo'), DENY)).text).not.toContain('Lead with');
  expect(server.received('resources/read')).toEqual([]);
  await call(app, load('docs:memo'), ONCE);
  expect(server.received('resources/read').map(({ uri }) => uri)).toEqual(['skill://memo/SKILL.md']);
});

test.for([
  ['digest', served('memo', FILES, { instead: { 'SKILL.md': FILES['SKILL.md'].replace('ask', 'end') } })],
  ['size', served('memo', FILES, { instead: { 'SKILL.md': `${FILES['SKILL.md']}!` } })],
  ['front matter', served('memo', { 'SKILL.md': skillText('memo', 'Lead with', 'allowed-tools: Bash\n') })],
])('a skill whose %s differs from its listing is not used', async ([what, script]) => {
  const { app } = await serving(script);
  const { text } = await call(app, load('docs:memo'), ONCE);
  expect(text).toContain(what);
  expect(text).not.toContain('Lead with');
});

test('other files are verified too, by whichever tool, and an unlisted one is refused', async () => {
  const { app } = await serving(served('memo', FILES, { instead: { 'a.md': 'Form B', 'b.md': 'Form B' } }));
  await call(app, load('docs:memo'), ONCE);
  expect((await call(app, load('docs:memo', 'a.md'))).text).toContain('digest');
  expect((await call(app, load('docs:memo', 'b.md'))).text).toContain('lists no file');
  expect(
    (await call(app, use('trefoil_read_link', { server: 'docs', uri: 'skill://memo/a.md' }))).text,
  ).toContain('which verifies it');
});

test('Always allow lasts until a file changes, and the next question names it', async () => {
  const { app, server } = await serving(served('memo', FILES));
  await call(app, load('docs:memo'), ALWAYS);
  await app.start();
  app.chatId = app.core.projectChats.newChat();
  expect((await call(app, load('docs:memo'))).text).toContain('Lead with');
  server.change(served('memo', { ...FILES, 'a.md': 'Form B', 'b.js': '' }));
  expect((await call(app, load('docs:memo'), DENY)).asked.changes).toEqual([
    'a.md has changed',
    'b.js is new',
  ]);
});

test('the person’s own pick asks too, and a no sends nothing', async () => {
  const { app } = await serving(served('memo', FILES));
  const denied = expect(app.send('/docs:memo')).rejects.toThrow('was not loaded');
  await app.answer(DENY);
  await denied;
  await Promise.all([app.turn('/docs:memo briefly'), app.answer(ONCE)]);
  expect(JSON.stringify(app.model.last)).toMatch(/Lead with the ask.*ARGUMENTS: briefly/);
});

test('a skill that is not listed loads by its URI', async () => {
  const { app } = await serving(served('memo', FILES, { isUnlisted: true }));
  expect((await call(app, load('docs:skill://memo/SKILL.md'), ONCE)).text).toContain('Lead with');
});

test('while a server’s skill is loaded, a read from another server asks, and names both', async () => {
  const { app } = await serving(served('memo', FILES), {
    mail: { resources: [{ uri: 'mail://1', name: 'One' }] },
  });
  await call(app, load('docs:memo'), ONCE);
  const { asked } = await call(app, use('trefoil_read_link', { server: 'mail', uri: 'mail://1' }), DENY);
  expect(asked.asksEveryTime).toMatch(/docs.*mail/);
});

test('a bad entry costs only itself, and 512 files are accepted', async () => {
  const withFiles = (name, count) =>
    served(name, {
      ...Object.fromEntries(Array.from({ length: count - 1 }, (_, n) => [`f${n}`, ''])),
      'SKILL.md': 'a',
    }).skills[0];
  const sized = (name, size) => ({
    ...withFiles(name, 1),
    resources: [{ ...withFiles(name, 1).resources[0], size }],
  });
  const skills = [
    withFiles('full', 512),
    withFiles('many', 513),
    sized('big', 2 ** 24 + 1),
    sized('unsized', undefined),
  ];
  const { app } = await serving({ skills });
  const { catalog } = app.core.servers.get('docs');
  expect(catalog.skills.map(({ uri }) => uri)).toEqual(['skill://full/SKILL.md']);
  expect(catalog.notes.skills.join('\n')).toMatch(/unsized.*size[^]*many.*limit is 512[^]*big.*16 MiB/);
});
