import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gate, textOf, toolsIn, use } from '../model/double.ts';
import { expect, test } from '../support/app.ts';
import { everything, sample } from '../support/servers.ts';

const chatList = (page) => page.getByRole('navigation', { name: 'Chats' });

test('editing and regenerating make branches to step between', async ({ trefoil, model }) => {
  const page = await trefoil.launch();
  model.script(
    { text: 'Lisbon is mild.', thinking: 'Weighing the coast.', cached: 20 },
    'Lisbon is sunny.',
    'Porto is wet.',
  );
  await trefoil.send('How is Lisbon?');
  await trefoil.finished('mild');
  await expect(trefoil.transcript).toContainText(/[\d.k]+ in \(20 from cache\) · \d+ out/);
  await expect(trefoil.transcript).not.toContainText('Weighing');
  await trefoil.button('Thinking').click();
  await expect(trefoil.transcript).toContainText('Weighing the coast.');

  await trefoil.button('Regenerate').click();
  await trefoil.finished('sunny');
  await trefoil.button('Edit').click();
  await page.getByLabel('Edited text').fill('How is Porto?');
  await trefoil.inspect('edit');
  await page.keyboard.press('Enter');
  await trefoil.finished('wet');
  await expect(trefoil.composer).toBeFocused();
  expect(model.last.messages.map(textOf)).toEqual(['How is Porto?']);

  await trefoil.button('Previous branch').click();
  await expect(page.getByRole('group', { name: 'Branches' })).toHaveText(['1 / 2', '2 / 2']);
  await trefoil.inspect('branches');
  await trefoil.button('Previous branch').last().click();
  await expect(trefoil.transcript).toContainText('mild');
  await trefoil.turn('And in May?');
  expect(model.last.messages.map(textOf)).toEqual(['How is Lisbon?', 'Lisbon is mild.', 'And in May?']);
});

test('chats are renamed, pinned, exported and deleted, with undo', async ({ trefoil }) => {
  const page = await trefoil.launch();
  await trefoil.turn('Older chat');
  await trefoil.button('New chat').click();
  await trefoil.turn('Newer chat');
  const choose = async (title, action) => {
    await trefoil.button(title).click({ button: 'right' });
    await page.getByRole('menuitem', { name: action }).click();
  };
  await choose('Older chat', 'Rename');
  await expect(page.getByLabel('Title')).toBeFocused();
  await page.keyboard.type('Budget');
  await trefoil.inspect('rename');
  await page.keyboard.press('Enter');
  await choose('Budget', 'Pin');
  await expect(chatList(page)).toHaveText('PinnedBudgetTodayNewer chat');
  await trefoil.button('Chat options').first().press('Enter');
  await trefoil.inspect('chat-menu');
  await page.keyboard.press('Escape');

  const file = join(trefoil.folder, 'export');
  await trefoil.answerFileDialogs(file);
  await choose('Budget', 'Export');
  await trefoil.inspect('export');
  await trefoil.answer('Markdown');
  await expect(() =>
    expect(readFileSync(file, 'utf8')).toMatch(/^# Budget\n\n## You\n\nOlder chat/),
  ).toPass();

  await choose('Newer chat', 'Delete');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('New chat');
  await trefoil.button('Undo').click();
  await expect(trefoil.transcript).toContainText('Newer chat');
  await choose('Newer chat', 'Delete');
  await expect(trefoil.button('Undo')).toBeVisible();
  await expect(chatList(await trefoil.restart())).toHaveText('PinnedBudget');
  await expect.poll(() => trefoil.filesHolding('Newer chat')).toEqual([]);
});

test('search jumps to a message far up another chat, and a new message goes back to the end', async ({
  trefoil,
  model,
}) => {
  const page = await trefoil.launch();
  await trefoil.turn('A long chat');
  model.fallback = 'Noted.';
  await page.evaluate(async () => {
    const [{ chatId }] = (await window.trefoil.request('chats.search', { query: 'long chat' })).value;
    for (let n = 0; n < 70; n++)
      await window.trefoil.request('chat.send', {
        chatId,
        text: n === 15 ? 'Crème brûlée in 東京' : `Filler ${n}`,
      });
  });
  await trefoil.turn('The end');
  await trefoil.button('New chat').click();
  await page.keyboard.press('ControlOrMeta+k');
  await page.keyboard.type('creme 東京');
  await expect(trefoil.option(/Crème/).locator('mark')).toHaveText(['Crème', '東京']);
  await trefoil.inspect('search');
  await trefoil.option(/Crème/).click();
  await expect(trefoil.transcript.getByText('Crème brûlée')).toBeInViewport();
  await expect(trefoil.transcript).not.toContainText('The end');
  await trefoil.transcript.press('End');
  await expect(trefoil.transcript).toContainText('Filler 40');
  await trefoil.turn('One more');
  await expect(trefoil.transcript.getByText('One more')).toBeInViewport();
});

test('two chats reply at once, each keeps its draft, and a message typed during a reply is queued', async ({
  trefoil,
  model,
}) => {
  const page = await trefoil.launch({ servers: { notebook: sample } });
  await trefoil.inMain(({ Notification }) => {
    globalThis.notified = [];
    Notification.prototype.show = function () {
      globalThis.notified.push(`${this.title}: ${this.body}`);
    };
  });
  const rest = gate();
  model.script({ text: ['Slowly', rest, ' done.'] });
  await trefoil.send('Slow chat');
  await expect(trefoil.transcript).toContainText('Slowly');
  await trefoil.send('Queued');
  await trefoil.composer.fill('Draft of @notebook:note://notes/welcome ');
  await expect(trefoil.chips).toHaveText([/tokens/]);
  await trefoil.button('New chat').click();
  await trefoil.turn('Quick chat');
  rest.open();
  await expect
    .poll(() => trefoil.inMain(() => globalThis.notified))
    .toContain('Slow chat: Claude has finished.');
  expect(model.last.messages.map(textOf)).toEqual(['Slow chat', 'Slowly done.', 'Queued']);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Quick chat');
  await trefoil.restart();
  await trefoil.button('Slow chat').click();
  await expect(trefoil.composer).toHaveValue(/^Draft of/);
  await expect(trefoil.chips).toHaveText([/welcome/]);
});

test('the Context panel switches tools for this chat, loads them on demand, and summarises', async ({
  trefoil,
  model,
}) => {
  const page = await trefoil.launch({ servers: { everything, notebook: sample } });
  const panel = page.getByRole('complementary', { name: 'Context' });
  const meter = panel.getByText(/^About .* tokens$/);
  await trefoil.openContext();
  const before = await meter.textContent();
  await trefoil.composer.fill('A private draft. '.repeat(100));
  await expect(meter).not.toHaveText(before);
  await panel.getByRole('switch', { name: 'Use everything' }).click();
  await trefoil.button('notebook', panel).click();
  await panel.getByRole('switch', { name: 'Use delete_note' }).click();
  expect(model.requests).toEqual([]);
  await trefoil.turn('Hello');
  expect(
    toolsIn(model.last)
      .map(({ name }) => name)
      .join(),
  ).not.toMatch(/everything|delete_note/);

  await trefoil.button('Settings').click();
  await page.getByLabel('Custom instructions').fill('Answer in rhyme.');
  await page.getByLabel('Load tools on demand').selectOption('always');
  await trefoil.button('New chat').click();
  await trefoil.button(/^Model/).click();
  await trefoil.inspect('models');
  await page.getByRole('menuitemradio', { name: 'Max' }).click();
  await trefoil.turn('Add two numbers', use('trefoil_search_tools', { query: 'mcp__everything__get-sum' }));
  expect(model.last).toMatchObject({
    output_config: { effort: 'max' },
    system: [expect.anything(), { text: expect.stringContaining('in rhyme') }],
  });
  expect(toolsIn(model.last).flatMap(({ name }) => /^mcp__.*/.exec(name) ?? [])).toEqual([
    'mcp__everything__get-sum',
  ]);
  await trefoil.button('everything', panel).click();
  await expect(panel).toContainText('loads tools on demand');
  await trefoil.inspect('on-demand');

  model.script('They wanted a sum.');
  await trefoil.send('/compact');
  await trefoil.finished('Claude has a summary');
  await trefoil.turn('Go on');
  expect(model.last.messages.map(textOf)).toEqual([expect.stringContaining('wanted a sum'), 'Go on']);
  await expect(trefoil.transcript).toContainText('Add two numbers');
});

test('a rate limit counts down and can be cancelled, and a dropped stream can be retried', async ({
  trefoil,
  model,
}) => {
  await trefoil.launch();
  model.script(
    { error: { status: 429, message: 'Slow down', headers: { 'retry-after': '100' } } },
    { text: 'So far', cut: true },
    'All of it.',
  );
  await trefoil.send('Go');
  await expect(trefoil.transcript).toContainText(/Retrying in 9\d s/);
  await trefoil.inspect('countdown');
  await trefoil.button('Cancel').click();
  await trefoil.button('Continue').click();
  await expect(trefoil.transcript).toContainText(/So far.*broke off/);
  await trefoil.button('Retry').click();
  await trefoil.finished('All of it.');
  expect(model.last.messages.map(textOf)).toEqual(['Go']);
});

test('tables, tasks, maths and code show; a selection and a scroll position outlast the stream', async ({
  trefoil,
  model,
}) => {
  const page = await trefoil.launch();
  const [more, end] = [gate(), gate()];
  const rich =
    'It costs $5 or $10, and $e^{i\\pi} = -1$.\n\n\\[\n\\int_0^1 x^2\\,dx = \\frac{1}{3}\n\\]\n\n- [x] Packed\n- [ ] Booked\n\n| A | B |\n| - | - |\n| 1 | 2 |\n\n```sh\necho $HOME\n```\n\n';
  const lines = (from) => Array.from({ length: 100 }, (_, n) => `Line ${from + n}\n\n`);
  model.script({ text: [rich, more, ...lines(0), end, ...lines(100)] });
  await trefoil.send('Show me');
  await expect(page.locator('.katex')).toHaveCount(2);
  await expect(trefoil.transcript).toContainText('It costs $5 or $10');
  await expect(page.getByRole('checkbox', { name: 'Done' })).toBeChecked();
  await expect(page.getByRole('cell')).toHaveText(['1', '2']);
  await trefoil.inspect('rich');
  await trefoil.button('Copy code').click();
  await expect.poll(() => trefoil.inMain(({ clipboard }) => clipboard.readText())).toBe('echo $HOME');
  await page.getByText('Packed').selectText();

  more.open();
  await expect(page.getByText('Line 99')).toBeInViewport();
  await trefoil.transcript.evaluate((log) => log.scrollBy(0, -30));
  await expect(trefoil.button('Jump to latest')).toBeVisible();
  const top = await trefoil.transcript.evaluate((log) => log.scrollTop);
  end.open();
  await trefoil.finished('Line 199');
  expect(await trefoil.transcript.evaluate((log) => [log.scrollTop, String(getSelection()).trim()])).toEqual([
    top,
    'Packed',
  ]);
  await trefoil.button('Jump to latest').click();
  await expect(page.getByText('Line 199')).toBeInViewport();
});

test('the desktop: menus, spell check, and a window and zoom that are remembered', async ({ trefoil }) => {
  const page = await trefoil.launch();
  const clickMenu = (label) =>
    trefoil.inMain(({ Menu, BrowserWindow }, wanted) => {
      const [window] = BrowserWindow.getAllWindows();
      Menu.getApplicationMenu()
        .items.flatMap(({ submenu }) => submenu.items)
        .find((item) => item.label === wanted)
        .click(undefined, window, window.webContents);
    }, label);
  const state = () =>
    trefoil.inMain(({ BrowserWindow }) => {
      const [window] = BrowserWindow.getAllWindows();
      return {
        ...window.getBounds(),
        zoom: window.webContents.getZoomLevel(),
        spelling: window.webContents.session.isSpellCheckerEnabled(),
      };
    });
  await trefoil.inMain(({ Menu }) => {
    Menu.prototype.popup = function () {
      globalThis.poppedUp = this.items.map(({ id }) => id);
    };
  });
  await expect(async () => {
    await trefoil.composer.click({ button: 'right' });
    expect(await trefoil.inMain(() => globalThis.poppedUp)).toEqual(
      expect.arrayContaining(['cut', 'copy', 'paste']),
    );
  }).toPass();

  expect((await state()).spelling).toBe(true);
  await clickMenu('Shortcuts and Help');
  await expect(trefoil.dialog).toBeVisible();
  await trefoil.inspect('help');
  await clickMenu('Settings');
  await page.getByRole('switch', { name: 'Check spelling' }).click();
  await clickMenu('Zoom In');
  const bounds = { x: 60, y: 40, width: 900, height: 640 };
  await trefoil.inMain(
    ({ BrowserWindow }, wanted) => BrowserWindow.getAllWindows()[0].setBounds(wanted),
    bounds,
  );
  await expect.poll(state).toEqual({ ...bounds, zoom: 0.5, spelling: false });
  await trefoil.restart();
  await expect.poll(state).toEqual({ ...bounds, zoom: 0.5, spelling: false });
});
