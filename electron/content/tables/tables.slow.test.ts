import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { resultsIn, toolsIn, use } from '../../../e2e/model/double.ts';
import { attach } from '../../../e2e/model/gateway.ts';
import { BYPASS, harness } from '../../../e2e/support/core.ts';
import { answering, textResult } from '../../../e2e/support/servers.ts';
import { contextCost } from '../../chat/request/cost';
import { asSentTo, lostInHandover } from '../../chat/request/fitting';
import { jsonTokens } from '../tokens';

const ROWS = Array.from({ length: 5_000 }, (_, n) => ({
  id: n,
  town: `Town ${n % 7}`,
  amount: (n + 1) / 100,
}));
const CSV = ['id,town,amount', ...ROWS.map((row) => Object.values(row).join())].join('\n');
const TOTAL = /^sum\(amount\)\n125025\n/;

const nameIn = (value) => /of the table (\w+)/.exec(JSON.stringify(value))[1];
const upload = (app, choices) => app.read('Sales 2024.csv', Buffer.from(CSV), { choices });

async function ask(app, sql) {
  await app.turn('And?', use('trefoil_query', { sql }));
  return resultsIn(app.model.last).at(-1).text;
}

async function withTable() {
  const app = harness();
  await app.start();
  const attachment = await upload(app);
  return { app, attachment, name: nameIn(attachment.blocks) };
}

test.each([
  ['JSON text', textResult(JSON.stringify(ROWS, null, 2))],
  ['JSON after words', textResult(`Found 5000: ${JSON.stringify(ROWS)}`)],
  [
    'JSON in a fence',
    textResult(`Rows:\n\`\`\`json\n${JSON.stringify({ rows: ROWS }, null, 1)}\n\`\`\`\nDone.`),
  ],
  ['CSV text', textResult(CSV)],
  ['an HTML table', textResult(`<table>${CSV.replaceAll(',', '<td>').replace(/^/gm, '<tr><td>')}</table>`)],
  [
    'structure and its text',
    { ...textResult(JSON.stringify({ rows: ROWS })), structuredContent: { rows: ROWS } },
  ],
  ['CSV under a key', { content: [], structuredContent: { csv: CSV } }],
  ['one block for each row', { content: ROWS.map((row) => ({ type: 'text', text: JSON.stringify(row) })) }],
])('a result of %s is outlined, and can be added up', async (_, result) => {
  const app = harness();
  await app.start({
    servers: { s: app.scripted({ tools: [answering('t', result)] }).config },
    settings: BYPASS,
  });
  await app.turn('Go', use('mcp__s__t'));
  const { text } = resultsIn(app.model.last)[0];
  expect(text).toContain('5,000 rows and 3 columns');
  expect(text.length).toBeLessThan(600);
  expect(await ask(app, `SELECT sum(amount) FROM ${nameIn(text)}`)).toMatch(TOTAL);
});

test('an attached table outlasts a summary, a restart and a branch, and goes with its chat', async () => {
  const { app, attachment, name } = await withTable();
  expect(name).toMatch(/^sales_2024_/);
  app.core.drafts.attach(app.chatId, attachment.source, {
    name: attachment.name,
    read: async () => attachment,
  });
  await app.turn('Here', 'Seen.');
  app.model.script('They sent a table.');
  await app.core.conversation.compact(app.chatId, '');
  await app.idle();
  expect(app.path().map(({ kind }) => kind)).toContain('summary');
  await app.start();
  expect(await ask(app, '')).toContain(name);
  expect(JSON.stringify(toolsIn(app.model.last))).toContain('trefoil_query');
  expect(await ask(app, 'SELECT * FROM sales')).toContain(`The tables are: ${name}.`);
  expect(await ask(app, `SELECT sum(amount) FROM ${name}`)).toMatch(TOTAL);
  expect(await ask(app, `SELECT * FROM ${name}`)).toMatch(
    /5,000 rows, kept as result_\w+\. Shown in full: \d+ rows/,
  );
  expect(attachment.wholeTokens).toBeGreaterThan(50 * attachment.tokens);

  const first = app.path().find(({ kind }) => kind === 'user');
  app.model.script(use('trefoil_query', { sql: `SELECT sum(amount) FROM ${name}` }));
  await app.core.conversation.edit(app.chatId, first.id, 'On a branch');
  await app.idle();
  expect(resultsIn(app.model.last).map(({ text }) => text)).toEqual([expect.stringMatching(TOTAL)]);

  await app.core.organiser.delete(app.chatId);
  app.core.organiser.keep();
  await expect.poll(() => app.core.store.whole.find(app.chatId)).toBeUndefined();
  expect(app.core.store.blobs.list(app.chatId)).toEqual([]);
  await expect(app.core.tables.rowsOf({ chatId: app.chatId }, name)).rejects.toThrow('no such table');
});

test('the person can send every row, and is told when the model cannot query', async () => {
  const { app, attachment } = await withTable();
  const whole = await upload(app, { whole: true });
  expect(whole.tokens).toBeGreaterThanOrEqual(attachment.wholeTokens);
  const model = { ...app.chat().scope.model, takesTools: false };
  expect(asSentTo({ model }, attachment, app.core.store.blobs).warning).toContain('cannot use tools');
  expect(asSentTo({ model }, whole, app.core.store.blobs).warning).toBeUndefined();
  app.configure({ settings: { permissions: { deny: ['trefoil_*'] } } });
  expect(asSentTo(app.chat().scope, attachment, app.core.store.blobs).warning).toContain(
    'deny rule trefoil_*',
  );
});

test('a model without tools that takes over says that it cannot query an earlier table', async () => {
  const app = harness();
  await app.start();
  await attach(app, 'Sales.csv', btoa(CSV));
  await app.turn('Look at this');
  const model = { ...app.chat().scope.model, id: 'other', takesTools: false };
  expect(lostInHandover(app.path(), model, app.core.store.blobs)).toContain('only a few rows of 1 table');
});

test('a small table is sent whole, and can be joined to a large one and to a block beside it', async () => {
  const { app, name } = await withTable();
  const text = 'town,zone\nTown 0,1\nTown 1,1\nTown 2,2\n\nzone,rate,note\n1,2,low\n2,3,high';
  const { blocks, tables, wholeTokens } = await app.read('zones.csv', Buffer.from(text));
  expect(blocks[0].text).toContain(text);
  expect(blocks[0].text).toContain(`${tables[0]}_2`);
  expect(wholeTokens).toBeUndefined();
  const sql = `SELECT sum(rate) FROM ${name} JOIN ${tables[0]} USING (town) JOIN ${tables[0]}_2 USING (zone) WHERE id < 7`;
  expect((await app.core.tables.query({ chatId: app.chatId }, sql)).rows).toEqual([[7]]);
});

test('a caution follows a result into the next query', async () => {
  const { app } = await withTable();
  const query = (sql) => app.core.tables.query({ chatId: app.chatId }, sql);
  const { tables } = await app.read('a.json', Buffer.from('[{"v":"999.63"},{"v":"2997.69"}]'));
  const { name } = await query(`SELECT v FROM ${tables[0]}`);
  expect((await query(`SELECT max(v) FROM ${name}`)).cautions).toHaveLength(1);
});

test('saving takes rows past the limit for a result, and a failure leaves no file', async () => {
  const { app, name } = await withTable();
  const save = (sql, file) => app.core.tables.save({ chatId: app.chatId }, sql, join(app.home, file));
  await save(`SELECT t.id, '=1' AS text FROM ${name} t, json_each('[1,2,3]')`, 'all.csv');
  const lines = readFileSync(join(app.home, 'all.csv'), 'utf8').trimEnd().split('\r\n');
  expect(lines).toHaveLength(15_001);
  expect(lines.at(-1)).toBe("4999,'=1");
  await expect(save(`SELECT sum(town) FROM ${name}`, 'bad.csv')).rejects.toThrow('not a number');
  expect(readdirSync(app.home).filter((file) => file.startsWith('bad'))).toEqual([]);
});

test('a result has a stable name that gives its rows', async () => {
  const { app, name } = await withTable();
  const [{ tables }, reading] = [app.core, { chatId: app.chatId }];
  const sql = `SELECT town, 9007199254740993 AS big FROM ${name} WHERE id < 2`;
  const result = await tables.query(reading, sql);
  expect((await tables.query(reading, sql)).name).toBe(result.name);
  expect(await tables.rowsOf(reading, result.name)).toEqual({
    columns: ['town', 'big'],
    rows: [
      ['Town 0', 9007199254740993n],
      ['Town 1', 9007199254740993n],
    ],
    isComplete: true,
    cautions: [],
  });
});

test('a query reaches only its chat’s tables, and within limits', async () => {
  const { app, name } = await withTable();
  const query = (sql, reading) => app.core.tables.query({ chatId: app.chatId, ...reading }, sql);
  const copy = join(app.home, 'copy.db');
  for (const sql of [
    `ATTACH '${join(app.home, 'trefoil.db')}' AS app`,
    `VACUUM INTO '${copy}'`,
    'PRAGMA hard_heap_limit = 0',
    'SELECT * FROM pragma_database_list',
    `SELECT load_extension('${copy}')`,
    `DELETE FROM ${name} RETURNING id`,
    `SELECT 1; DROP TABLE ${name}`,
  ])
    await expect(query(sql), sql).rejects.toThrow('Only one SELECT');
  expect(existsSync(copy)).toBe(false);
  await query(`SELECT 1 FROM ${name} LIMIT 1`);
  await expect(query(`SELECT * FROM ${name}`, { chatId: crypto.randomUUID() })).rejects.toThrow(
    'no such table',
  );
  await expect(query('SELECT length(randomblob(900000000))')).rejects.toThrow('512 MB');
  const endless = 'WITH RECURSIVE n AS (SELECT 1 UNION ALL SELECT 1 FROM n)';
  expect(await query(`${endless} SELECT * FROM n`)).toMatchObject({ isComplete: false });
  await expect(
    query(`${endless} SELECT count(*) FROM n`, { signal: AbortSignal.timeout(200) }),
  ).rejects.toThrow('timeout');
  expect((await query(`SELECT count(*) FROM ${name}`)).rows).toEqual([[5_000]]);
});

test('the cost of a chat with a table counts the query tool', async () => {
  const { app, attachment } = await withTable();
  const cost = () => contextCost(app.chat(), app.core.briefing).builtIn;
  const before = cost();
  app.chat().append({ kind: 'user', text: 'Look', attachments: [attachment] });
  const { own } = app.core.registry.offerIn(app.chatId);
  expect(own.map(({ name }) => name)).toContain('trefoil_query');
  expect([cost() > before, cost()]).toEqual([true, jsonTokens(own)]);
});
