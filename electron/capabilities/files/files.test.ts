import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gate, resultsIn, textOf, toolsIn, use } from '../../../e2e/model/double.ts';
import { harness, temporaryFolder } from '../../../e2e/support/core.ts';
import { restoreVersion, saveEdit } from '../../chat/files/editing';
import { growingCall } from '../../chat/files/growing';
import { jsonTokens } from '../../content/tokens';
import { replaced } from './replace';

const name = '../Speech.md';
const file = (action, more = {}) => use('trefoil_file', { action, name, ...more });
const SPEECH = Array.from(
  { length: 500 },
  (_, n) => `Paragraph ${n} has ten words in it, more or less.`,
).join('\n\n');

async function withSpeech() {
  const app = harness();
  await app.start();
  await app.turn('Write', file('write', { text: SPEECH }));
  const versions = () => app.core.store.filesOf(app.chatId).versions;
  const latest = () => versions().latest(name);
  return {
    app,
    versions,
    latest,
    text: () => versions().text(latest()),
    said: () => resultsIn(app.model.last)[0].text,
  };
}

test('one change to 5,000 words costs under 300 tokens, and every version can be read in pages after a summary and a restart', async () => {
  const { app, text, said } = await withSpeech();
  await app.turn('Shorter', file('replace', { old: 'Paragraph 250 has ten words', new: 'This has $& few' }));
  expect(jsonTokens(app.model.last.messages.slice(-2))).toBeLessThan(300);
  await app.core.conversation.compact(app.chatId);
  await app.start();
  expect(text()).toContain('This has $& few in it');
  await app.turn('Again', file('read', { version: 1, offset: 12_000 }));
  expect(said()).toMatch(/^\[Version 1 of 2, characters 12000 to[^]*Paragraph 250 has/);
  expect(JSON.stringify(app.model.last)).toContain('Speech.md\\" (version 2)');
});

test.each([
  [file('replace', { old: 'eleven', new: '' }), 'not in the file'],
  [file('replace', { old: 'ten words', new: '' }), 'several places'],
  [file('replace', { old: 'Paragraph 1 ' }), 'needs both'],
  [file('write', { name: 'Speech.docx', text: 'x' }), 'Only text files'],
  [file('write', { name: ' ', text: 'x' }), 'name needs'],
  [file('read', { name: 'Other' }), 'The files are'],
])('%j changes nothing, and says why', async (step, why) => {
  const { app, latest, said } = await withSpeech();
  await app.turn('Go', step);
  expect([latest().number, said()]).toEqual([1, expect.stringContaining(why)]);
});

test('a version belongs to its branch', async () => {
  const { app, text } = await withSpeech();
  await app.turn('Change', file('write', { text: 'Second' }));
  const reply = app.path().at(-1).id;
  await app.core.conversation.regenerate(app.chatId, reply);
  await app.idle();
  expect(text()).toBe(SPEECH);
  app.core.conversation.reveal(app.chatId, reply);
  expect(text()).toBe('Second');
});

test('the person’s edit goes along when a reply that did not touch the file is regenerated', async () => {
  const { app, versions, latest, text } = await withSpeech();
  await app.turn('Thanks');
  const reply = app.path().at(-1).id;
  saveEdit(versions(), latest().version, 'Mine');
  await app.core.conversation.regenerate(app.chatId, reply);
  await app.idle();
  expect([text(), latest().number]).toEqual(['Mine', 2]);
});

test('Claude is told the difference that the person made, once', async () => {
  const { app, versions, latest, text } = await withSpeech();
  const first = latest().version;
  saveEdit(versions(), first, SPEECH.replace('Paragraph 7 ', 'My own '));
  await app.turn('Next');
  expect(textOf(app.model.last.messages.at(-1))).toMatch(/version 2[^]*-Paragraph 7 [^]*\+My own/);
  await app.turn('And');
  expect(textOf(app.model.last.messages.at(-1))).toBe('And');
  restoreVersion(versions(), first);
  expect([latest().number, text()]).toEqual([3, SPEECH]);
});

test('when both change a file at once, neither loses their work', async () => {
  const { app, versions, latest, text, said } = await withSpeech();
  const first = latest().version;
  await app.turn('Change', file('replace', { old: 'Paragraph 400 ', new: 'Claude’s ' }));
  expect(saveEdit(versions(), first, SPEECH.replace('Paragraph 7 ', 'Mine ')).note).toContain('both changes');
  expect(text()).toMatch(/Mine[^]*Claude’s/);
  expect(saveEdit(versions(), first, SPEECH.replace('Paragraph 400 ', 'Clash ')).note).toContain(
    'version 3 has the other',
  );
  expect(text()).toBe(SPEECH.replace('Paragraph 400 ', 'Clash ').replace('Paragraph 7 ', 'Mine '));

  const writing = gate();
  await app.send('Rewrite', { text: ['Writing.', writing], ...file('write', { text: 'All new' }) });
  await expect.poll(() => app.core.streams.soFar(app.chatId).length).toBe(1);
  saveEdit(versions(), latest().version, 'Typed meanwhile');
  writing.open();
  await app.idle();
  expect([text(), said()]).toEqual(['Typed meanwhile', expect.stringContaining('not overwritten')]);
});

test('the revisions of one reply are compared with the version from before it', async () => {
  const { app, versions, latest } = await withSpeech();
  const change = (n) => file('replace', { old: `Paragraph ${n} `, new: 'New ' });
  await app.turn('Change', change(1), change(2), 'Done.');
  await app.turn('More', change(3), 'Done.');
  saveEdit(versions(), latest().version, 'Mine');
  expect(
    versions()
      .all.get(name)
      .map(({ revises }) => revises),
  ).toEqual([0, 1, 1, 3, 4]);
});

test('every version travels in an archive', async () => {
  const { app, versions, latest } = await withSpeech();
  saveEdit(versions(), latest().version, 'Mine');
  const path = join(app.home, 'all.zip');
  await app.core.transfers.export(path);
  const { transfers, store } = await harness().start();
  await transfers.import([path]);
  const arrived = store.filesOf(app.chatId).versions;
  expect(arrived.all.get(name).map((version) => arrived.text(version))).toEqual([SPEECH, 'Mine']);
});

test('an attachment is a file, and a text past the limit is refused', async () => {
  const { app, versions } = await withSpeech();
  await app.core.drafts.upload(app.chatId, 'notes.txt', Buffer.from('One\r\nTwo\r\n'));
  await app.turn('Fix', file('replace', { name: 'notes.txt', old: 'One\nTwo', new: 'One\nThree' }));
  const notes = versions().latest('notes.txt');
  expect([notes.number, versions().text(notes)]).toEqual([2, 'One\r\nThree\r\n']);
  expect(() => saveEdit(versions(), notes.version, 'x'.repeat(2_000_001))).toThrow(
    'at most 2,000,000 characters',
  );
});

test('in a small window the tool is off until it is switched on', async () => {
  const app = harness();
  const providers = { default: { models: { 'claude-opus-5-6': { window: 16_000 } } } };
  await app.start({ settings: { providers } });
  await app.turn('One');
  app.configure({ settings: { providers, builtInTools: 'always' } });
  await app.turn('Two');
  expect(app.model.requests.map((request) => toolsIn(request).length)).toEqual([0, 5]);
});

test('a passage that overlaps itself is in several places', () => {
  expect(() => replaced('aaa', 'aa', 'b')).toThrow('several places');
});

test('the text of a call shows as far as it has arrived, wherever it is cut', () => {
  const text = 'Say "name": "no"\n\u0001 \\ é';
  const json = JSON.stringify({ action: 'write', text, name: 'a.md' });
  for (let end = 0; end <= json.length; end++)
    expect(
      text.startsWith(growingCall({ tool: 'trefoil_file', json: json.slice(0, end) }).file?.text ?? ''),
    ).toBe(true);
  expect(growingCall({ tool: 'trefoil_file', json }).file).toEqual({ name: 'a.md', text });
});

test('a query of a table whose file has changed brings a caution, which names the new table', async () => {
  const app = harness();
  await app.start();
  const said = () => resultsIn(app.model.last)[0].text;
  const sum = async (table) => (
    await app.turn('Sum', use('trefoil_query', { sql: `SELECT sum(n) FROM ${table}` })),
    said()
  );
  const path = join(temporaryFolder(), 'e.csv');
  writeFileSync(path, 'k,n\na,30\nb,42\n');
  app.core.drafts.attach(app.chatId, { kind: 'file', path });
  await app.turn('Look');
  const [{ name: first }] = app.core.store.filesOf(app.chatId).tables();
  expect(await sum(first)).not.toContain('Caution');
  const copyOf = async (name) =>
    (await app.core.tables.query({ chatId: app.chatId }, `SELECT * FROM ${name}`)).name;
  const result = await copyOf(await copyOf(first));
  expect(await sum(result)).not.toContain('Caution');
  const { versions } = app.core.store.filesOf(app.chatId);
  saveEdit(versions, versions.latest('e.csv').version, 'k,n\na,30\nb,42\nc,1000\n');
  const [, second] = /72[^]*Caution: .*version 2, is the table (\w+)/.exec(await sum(first));
  expect(JSON.stringify(app.model.last)).toContain('still holds the earlier rows');
  expect((await app.core.tables.rowsOf({ chatId: app.chatId }, first)).cautions.join()).toContain(second);
  expect(await sum(result)).toContain(`is the table ${second}`);
  expect((await app.core.tables.rowsOf({ chatId: app.chatId }, result)).cautions.join()).toContain(second);
  expect(await sum(await copyOf(second))).not.toContain('Caution');
  expect(await sum(second)).toMatch(/1072(?![^]*Caution)/);
  await app.turn('Change', use('trefoil_file', { action: 'replace', name: 'e.csv', old: '42', new: '44' }));
  expect(said()).toContain('still holds the earlier rows');
  expect(await sum(/version 3, is the table (\w+)/.exec(await sum(second))[1])).toContain('1074');
  restoreVersion(versions, versions.all.get('e.csv')[0].version);
  expect(await sum(first)).not.toContain('Caution');
});
