import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gate, KEY, resultsIn, textOf, use } from './model/double.ts';
import { allowing, expect, test } from './support/app.ts';
import { everything, filesystem, sample, workshopStdio } from './support/servers.ts';

const NOTHING_SET_UP = { ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined };

test('the whole job on real files: a key, a server, an allowed write and a denied one', async ({
  trefoil,
  model,
}) => {
  const files = join(trefoil.folder, 'my files');
  mkdirSync(files);
  const page = await trefoil.launch({ env: NOTHING_SET_UP });
  await page.getByLabel('API key').fill(KEY);
  await page.getByLabel('Address').fill(model.url);
  // Other systems always have one.
  if (process.platform === 'linux') await expect(page.getByText('This system has no keyring')).toBeVisible();
  await trefoil.button('Continue').click();

  await trefoil.button('Servers').click();
  const { command, args } = filesystem(files);
  await page.getByLabel('Command, URL or JSON').fill([command, ...args].map((word) => `"${word}"`).join(' '));
  await trefoil.button('Review').click();
  await page.getByLabel('Name', { exact: true }).fill('files');
  await trefoil.answer('Add server');
  await expect(page.getByRole('region', { name: 'files' })).toContainText('Connected');
  await trefoil.button('New chat').click();

  const write = (name) =>
    use('mcp__files__write_file', { path: join(files, name), content: 'Hello from Claude' });
  model.script(write('allowed.txt'), write('denied.txt'), 'One written, one not.');
  await trefoil.send('Write two files');
  await trefoil.answer('Details');
  for (const shown of [
    'files',
    'write_file',
    'Destructive',
    'says the server',
    join(files, 'allowed.txt'),
    'Hello from Claude',
  ]) {
    await expect(trefoil.dialog).toContainText(shown);
  }
  await expect(trefoil.transcript.getByText('Write two files')).toBeInViewport();
  expect(existsSync(join(files, 'allowed.txt'))).toBe(false);
  await trefoil.answer('Allow once');
  await expect(trefoil.dialog).toContainText('denied.txt');
  await trefoil.answer('Deny');
  await trefoil.finished('One written, one not.');

  expect(readFileSync(join(files, 'allowed.txt'), 'utf8')).toBe('Hello from Claude');
  expect(existsSync(join(files, 'denied.txt'))).toBe(false);
  expect(resultsIn(model.last)).toMatchObject([{ is_error: true, text: expect.stringContaining('denied') }]);
  await expect(await trefoil.openCards('write_file')).toHaveText([/Allowed by you/, /Denied by you/]);
  expect(trefoil.filesHolding(KEY)).toEqual([]);
});

test('1. chat: streamed Markdown, the model picker, Stop, and chats that survive a restart', async ({
  trefoil,
  model,
}) => {
  let page = await trefoil.launch();
  await trefoil.button(/^Model/).click();
  await expect(page.getByRole('menuitemradio', { name: 'Claude' })).toHaveText([
    /Opus 5.6/,
    /Sonnet 5.6/,
    /Sonnet 5/,
    /Haiku 4.5/,
  ]);
  await page.getByRole('menuitemradio', { name: 'Sonnet 5.6' }).click();

  const rest = gate();
  model.script({
    text: ['## Plan\n\nIt is **bold**.\n\n```ts\nconst answer = 42;\n', rest, '```\n\nThe end.'],
  });
  await trefoil.send('First chat');
  await expect(trefoil.transcript.getByRole('heading', { name: 'Plan' })).toBeVisible();
  await expect(trefoil.transcript.locator('code .token').first()).toHaveText('const');
  await expect(trefoil.transcript).not.toContainText('The end.');
  rest.open();
  await trefoil.finished('The end.');
  expect(model.last.model).toBe('claude-sonnet-5-6');

  await trefoil.button('New chat').click();
  model.script({ text: ['Half a thought', new Promise(() => {})] });
  await trefoil.send('Second chat');
  await expect(trefoil.transcript).toContainText('Half a thought');
  await trefoil.button('Stop').click();
  await trefoil.finished('Stopped.');
  await trefoil.turn('Go on');
  expect(model.last.messages.map(textOf)).toEqual(['Second chat', 'Half a thought', 'Go on']);

  await trefoil.button('First chat').click();
  await trefoil.composer.fill('An unsent draft');
  page = await trefoil.restart();
  await expect(
    page.getByRole('navigation', { name: 'Chats' }).getByRole('button', { name: / chat$/ }),
  ).toHaveText(['Second chat', 'First chat']);
  await expect(trefoil.transcript).toContainText('The end.');
  await expect(trefoil.composer).toHaveValue('An unsent draft');
  await trefoil.turn('Still there?');
  expect(model.last.messages[1].content[0]).toMatchObject({ type: 'thinking', thinking: '' });
});

test('2. tools: Allow once asks again, Escape denies, and Always allow lasts', async ({ trefoil, model }) => {
  await trefoil.launch({ servers: { everything } });
  const sum = (a) => use('mcp__everything__get-sum', { a, b: 1 });
  model.script(sum(10), sum(20), sum(30), sum(40), 'All added.');
  await trefoil.send('Add things');
  await expect(trefoil.dialog).toContainText('10');
  await trefoil.answer('Allow once');
  await expect(trefoil.dialog).toContainText('20');
  await trefoil.answerByKey('Escape');
  await expect(trefoil.dialog).toContainText('30');
  await trefoil.answer('Always allow');
  await trefoil.finished('All added.');

  expect(model.requests.slice(1).map((request) => resultsIn(request)[0].text)).toEqual(
    [/11/, /denied/, /31/, /41/].map((text) => expect.stringMatching(text)),
  );
  await expect(await trefoil.openCards('get-sum')).toHaveText([
    /Allowed by you/,
    /Denied by you/,
    /Allowed by you/,
    /Allowed by the rule/,
  ]);
  expect(trefoil.settings().permissions.allow).toEqual(['mcp__everything__get-sum']);
  await trefoil.restart();
  await trefoil.turn('Once more', sum(50));
  expect(resultsIn(model.last)[0].text).toContain('51');
});

test('3. resources: from the Attach menu, and by typing @server:uri', async ({ trefoil, model }) => {
  const page = await trefoil.launch({ servers: { everything, workshop: workshopStdio } });
  await trefoil.button('Attach').click();
  await page.keyboard.type('plan');
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText('Revision 1');
  await trefoil.option(/plan/).first().click();
  await expect(trefoil.chips).toHaveText([/doc:\/\/plan.*\d+ tokens/]);

  await trefoil.turn('Compare it with @everything:demo://resource/dynamic/text/7.');
  const [, plan, dynamic, typed] = model.last.messages[0].content.map(({ text }) => text);
  expect(plan).toMatch(
    /^<attachment server="workshop" uri="doc:\/\/plan".*The user attached this[^]*Ship it/,
  );
  expect(dynamic).toContain('Resource 7');
  expect(typed).toBe('Compare it with @everything:demo://resource/dynamic/text/7.');
  await expect(trefoil.chips).toHaveCount(0);
});

test('4. prompts: from the palette with a form, and by typing the command', async ({ trefoil, model }) => {
  const page = await trefoil.launch({ servers: { everything } });
  await trefoil.pick('args-prompt');
  await page.getByLabel('city').fill('Lisbon');
  model.script('Sunny.');
  await trefoil.answer('Submit');
  await trefoil.finished('Sunny.');
  expect(model.last.messages.map(textOf)).toEqual(["What's weather in Lisbon?"]);

  await trefoil.turn('/mcp__everything__args-prompt "San Antonio" Texas');
  expect(textOf(model.last.messages.at(-1))).toBe("What's weather in San Antonio, Texas?");
  expect(JSON.stringify(model.last.messages)).not.toContain('args-prompt');
});

test('5. elicitation: a form, and a step in the browser and back', async ({ trefoil, model }) => {
  const page = await trefoil.launch({ servers: { notebook: sample }, settings: allowing('notebook') });
  model.script(use('mcp__notebook__delete_note'), use('mcp__notebook__unlock_statistics'), 'Both done.');
  await trefoil.send('Tidy up');
  await expect(trefoil.dialog).toContainText('notebook asks, while running delete_note');
  await page.getByLabel('Note', { exact: true }).selectOption('welcome');
  await trefoil.answer('Submit');

  await expect(trefoil.dialog).toContainText('http://127.0.0.1');
  expect(trefoil.opened()).toEqual([]);
  await trefoil.answer('Open in browser');
  await expect(trefoil.button('Done')).toBeVisible();
  await expect.poll(trefoil.opened).toHaveLength(1);
  expect(await (await fetch(trefoil.opened()[0], { method: 'POST' })).text()).toContain('Unlocked');
  await trefoil.finished('Both done.');
  expect(resultsIn(model.requests[1])[0].text).toContain('Deleted welcome');
  expect(resultsIn(model.last)[0].text).toContain('2 notes');
});

test('with no key at all, the sample server’s tools run from the palette and their results attach', async ({
  trefoil,
  model,
}) => {
  const page = await trefoil.launch({ env: { ANTHROPIC_API_KEY: undefined } });
  await trefoil.button('Try the sample server').click();
  await expect(trefoil.button(/notebook.*4 tools/)).toBeVisible();
  await trefoil.pick('write_note');
  await page.getByLabel('title').fill('Shopping');
  await page.getByLabel('text').fill('Buy quinces');
  await trefoil.answer('Submit');
  await expect(trefoil.dialog).toContainText('Buy quinces');
  await trefoil.answer('Allow once');
  await expect(trefoil.card('write_note')).toContainText('Saved note://notes/shopping');
  await trefoil.composer.fill('@shopp');
  await expect(trefoil.option(/shopping/)).toBeVisible();
  await trefoil.composer.fill('');
  await trefoil.button('Attach result').click();
  await expect(trefoil.chips).toHaveText([/write_note.*tokens/]);
  expect(model.keysSeen).toEqual([]);

  await trefoil.restart({ env: {} });
  await trefoil.turn('What happened?');
  expect(model.last.messages).toHaveLength(1);
  expect(textOf(model.last.messages[0])).toMatch(
    /tool_result="write_note"[^]*Saved note:\/\/notes\/shopping/,
  );
});
