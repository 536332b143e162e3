import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { gate, resultsIn, textOf, use } from '../model/double.ts';
import { allowing, expect, test } from '../support/app.ts';
import { zeroPageHolding } from '../support/damage.ts';
import { answering, tool } from '../support/servers.ts';

const nested = (depth) => `${'{"a":'.repeat(depth)}"bottom"${'}'.repeat(depth)}`;

test('a deep value is kept as text, and an item that cannot be shown affects only itself', async ({
  trefoil,
  model,
}) => {
  const server = trefoil.scripted({
    tools: [answering('deep', { structuredContent: JSON.parse(nested(500)) }), tool('plain')],
  });
  await trefoil.launch({ servers: { s: server.config }, settings: allowing('s') });
  await trefoil.turn('Go', use('mcp__s__plain'), use('mcp__s__deep'));
  await expect(trefoil.card('deep')).toContainText('more than 100 levels deep');
  expect(resultsIn(model.last)[0].text).toBe(nested(500));
  model.script({ calls: [{ name: 'mcp__s__plain', json: nested(20_000) }] });
  await trefoil.send('Deeper');
  await trefoil.finished('its arguments are nested more than 100 levels deep');

  // One call as the released version stored it, and one that no card can show.
  const parts = { plain: 'null', deep: `[{"kind":"data","value":${nested(1_500)}}]` };
  await trefoil.inMain(
    (_electron, [path, parts]) => {
      const database = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path);
      for (const { id, body } of database.prepare('SELECT id, body FROM calls').all()) {
        const call = JSON.parse(body);
        call.outcome.parts = JSON.parse(parts[call.tool]);
        database.prepare('UPDATE calls SET body = ? WHERE id = ?').run(JSON.stringify(call), id);
      }
      database.close();
    },
    [join(trefoil.home, 'trefoil.db'), parts],
  );
  await trefoil.restart();
  await expect(trefoil.transcript.getByRole('alert')).toHaveText(/^This tool call could not be shown/);
  await trefoil.card('deep').getByRole('button').click();
  await expect(trefoil.card('deep').getByLabel('Structured result')).toBeVisible();
  await trefoil.turn('Still there?');
  trefoil.pageErrors = trefoil.pageErrors.filter((error) => !error.includes("reading 'filter'"));
});

test('a damaged chat is repaired as it opens, says what it lost, and its copy can be deleted', async ({
  trefoil,
}) => {
  await trefoil.launch();
  const filler = 'word '.repeat(500);
  await trefoil.turn('The old chat');
  for (const mark of ['Before', 'Spoiled', 'After']) await trefoil.turn(`${mark} ${filler}`);
  await trefoil.button('New chat').click();
  await expect(trefoil.transcript).not.toContainText('Spoiled');
  for (const text of ['The sound chat', filler]) await trefoil.turn(text);
  await trefoil.app.close();

  const path = join(trefoil.home, 'trefoil.db');
  rmSync(`${path}.daily`, { force: true });
  zeroPageHolding(path, '"text":"Spoiled');

  await trefoil.launch();
  await trefoil.button(/^The old chat/).click();
  await expect(
    trefoil.page.getByText(/repaired its damaged database.*missing from “The old chat”/),
  ).toBeVisible();
  await expect(trefoil.transcript).toContainText(/Before word[^]*were lost here[^]*Reply 3 is done/);
  await trefoil.inspect('damaged-chat');
  await trefoil.pick('word word', /The sound chat/);
  await trefoil.turn('Still there?');

  await trefoil.page.keyboard.press('ControlOrMeta+,');
  await trefoil.button('Delete').click();
  await trefoil.inspect('damaged-copies');
  await trefoil.button('Delete for good').click();
  await expect(trefoil.page.getByText('Damaged copies')).toBeHidden();
});

test('a deleted chat is gone from the whole data folder once the app has been idle', async ({ trefoil }) => {
  await trefoil.launch();
  await trefoil.turn('About xylophones');
  await trefoil.pick('xylophones', /About xylophones/);
  await trefoil.page.evaluate(async () => {
    const [{ chatId }] = (await window.trefoil.request('chats.search', { query: 'xylophones' })).value;
    await window.trefoil.request('chats.delete', { chatId });
  });
  await trefoil.button('Dismiss').click();
  await expect.poll(() => trefoil.filesHolding('xylophones'), { timeout: 60_000 }).toEqual([]);
});

test('Retry after a failed summary summarises that chat again, with the same wishes', async ({
  trefoil,
  model,
}) => {
  await trefoil.launch();
  await trefoil.turn('The long chat');
  const later = gate();
  model.script(() => later.then(() => ({ error: { status: 403, message: 'Not now' } })));
  await trefoil.send('/compact keep the names');
  await expect.poll(() => model.requests).toHaveLength(2);
  await trefoil.button('New chat').click();
  await expect(trefoil.transcript).not.toContainText('The long chat');
  later.open();
  await trefoil.turn('Another chat');
  await expect(trefoil.button('Retry')).toHaveCount(0);

  await trefoil.button(/^The long chat/).click();
  await trefoil.button('Retry').click();
  await trefoil.finished('Claude has a summary');
  expect([model.requests.length, textOf(model.last.messages[0])]).toEqual([
    4,
    expect.stringContaining('keep the names'),
  ]);
});
