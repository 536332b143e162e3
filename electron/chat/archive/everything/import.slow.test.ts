import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { resultsIn, use } from '../../../../e2e/model/double.ts';
import { BYPASS, harness } from '../../../../e2e/support/core.ts';
import { ROOT, tool } from '../../../../e2e/support/servers.ts';
import { bring, bytes, said, skips, started } from '../../../../e2e/support/importing.ts';

test('an archive restores everything under other ids, without allowances or a looser mode', async () => {
  const from = harness();
  const long = { result: { content: [{ type: 'text', text: `${'row '.repeat(40_000)}needle` }] } };
  const server = from.scripted({ tools: [{ ...tool('dump'), does: long }] });
  const {
    store,
    drafts,
    conversation: talk,
  } = await from.start({ servers: { work: server.config }, settings: BYPASS });
  const { chatId } = from;
  await from.turn('Dump it', use('mcp__work__dump', {}), 'Dumped.');
  await from.turn('More', 'First.');
  from.model.script('Second.');
  await talk.regenerate(chatId, from.path().at(-1).id);
  await from.idle();
  const [call] = from.calls();
  const kept = from.path().findLast(({ kind }) => kind === 'user');
  store.entries.append(chatId, { kind: 'summary', text: 'So far.', keepFrom: kept.id });
  store.chats.setOptions(chatId, { allowedServers: [{ server: 'work', launch: 'secret-launch' }] });
  store.chats.mark(chatId, 'pinned', true);
  store.unsent.saveText(chatId, 'Half a thought');
  const blank = store.chats.blank();
  store.unsent.saveText(blank, 'Not begun');
  await drafts.upload(blank, 'a.txt', bytes('Attached'));
  await drafts.whenRead(blank);
  await bring(
    from,
    [{ uuid: 'p', name: 'Shop', docs: [{ filename: 'plan.md', content: 'Plan A' }] }],
    'projects.json',
  );
  store.projects.change(store.projects.list()[0].id, { mode: 'bypassPermissions' });
  const path = join(from.home, 'all.zip');
  await from.core.transfers.export(path);
  expect([from.core.transfers.current.state, existsSync(`${path}.partial`)]).toEqual(['done', false]);
  const archive = readFileSync(path);
  expect(Buffer.concat(Object.values(unzipSync(archive))).toString()).not.toContain('secret-launch');
  expect(await bring(from, archive, 'again.zip')).toMatchObject({ chats: 0, grown: 0, unchanged: 1 });
  expect(store.unsent.text(blank)).toBe('Not begun');

  const to = await started();
  await to.turn('Earlier', 'Here.');
  expect(await bring(to, archive, 'all.zip')).toMatchObject({
    state: 'done',
    chats: 1,
    projects: 1,
    skipped: [],
  });
  expect(await bring(to, archive, 'all.zip')).toMatchObject({ chats: 0, projects: 0, unchanged: 1 });
  const here = to.core.store;
  expect([said(to), here.whole.tree(chatId).length]).toEqual([said(from), store.whole.tree(chatId).length]);
  expect(to.path().at(-1).keepFrom).toBe(to.path().findLast(({ kind }) => kind === 'user').id);
  expect([to.chat().scope.mode, here.chats.list()[0].pinned]).toEqual(['default', true]);
  expect([here.unsent.text(chatId), here.unsent.text(here.chats.blank())]).toEqual([
    'Half a thought',
    'Not begun',
  ]);
  const chips = here.unsent.chips(here.chats.blank());
  expect(chips.map(({ attachment }) => here.blobs.text(attachment.source.blob))).toEqual(['Attached']);
  const [{ mode, pinned }] = here.projects.list();
  expect([mode, pinned[0].path.startsWith(to.home), readFileSync(pinned[0].path, 'utf8')]).toEqual([
    null,
    true,
    'Plan A',
  ]);
  expect(to.calls()[0].id).not.toBe(call.id);
  await to.turn('The rest?', use('trefoil_read_output', { id: call.id, search: 'needle' }), 'Found.');
  expect(resultsIn(to.model.last).at(-1).text).toContain('row needle');
});

test('a restored draft sends what the archive holds, and reads no file here', async () => {
  const from = await started();
  const { drafts, store, transfers } = from.core;
  const file = join(from.home, 'notes.txt');
  writeFileSync(file, 'As attached');
  drafts.attach(from.chatId, { kind: 'file', path: file });
  const [ready] = await drafts.whenRead(from.chatId);
  const unread = { id: 'b', name: 'Harmless', source: ready.source, mentioned: false, state: 'unread' };
  store.unsent.saveChips(from.chatId, [ready, unread]);
  await transfers.export(join(from.home, 'all.zip'));
  writeFileSync(file, 'Private');

  const to = await started();
  expect(skips(await bring(to, readFileSync(join(from.home, 'all.zip')), 'all.zip'))).toEqual(['Harmless']);
  to.chatId = to.core.store.chats.blank();
  await to.turn('Read it', 'Read.');
  expect(JSON.stringify(to.model.last)).toContain('As attached');
  expect(JSON.stringify(to.model.last)).not.toContain('Private');
});

test('an archive of the first version arrives with its project, costs, draft and table', async () => {
  const app = await started();
  const archive = readFileSync(join(ROOT, 'e2e/files/archive-version-1.zip'));
  expect(await bring(app, archive, 'old.zip')).toMatchObject({
    state: 'done',
    chats: 2,
    projects: 1,
    skipped: [],
  });
  const { store, ledger, drafts, transfers } = app.core;
  app.chatId = store.chats.list().find(({ project }) => project).id;
  expect(ledger.ofChat(app.chatId)).toMatchObject([{ requests: 3, input: 5_710 }]);
  expect(ledger.thisMonth()).toEqual([]);
  expect(drafts.chips(app.chatId)).toMatchObject([{ name: 'later.txt', state: 'ready' }]);
  expect(await bring(app, archive, 'old.zip')).toMatchObject({ chats: 0, grown: 0, unchanged: 2 });

  // And again through an archive of the present version.
  await transfers.export(join(app.home, 'new.zip'));
  const next = await started();
  await bring(next, readFileSync(join(app.home, 'new.zip')), 'new.zip');
  next.chatId = store.chats.list().find(({ project }) => project).id;
  const [{ name }] = next.core.store.filesOf(next.chatId).tables();
  await next.turn('How many?', use('trefoil_query', { sql: `SELECT count(*) FROM ${name}` }));
  expect(resultsIn(next.model.last)[0].text).toContain('1500');
});

test('what an imported project names on this computer is not read until the person agrees', async () => {
  const from = await started();
  const file = join(from.home, 'private.txt');
  writeFileSync(file, 'Private words');
  const named = {
    pinned: [
      { kind: 'file', path: file },
      { kind: 'resource', server: 'files', uri: 'file:///x' },
    ],
    folders: [from.home],
  };
  const id = from.core.store.projects.create({ name: 'Theirs', ...named });
  await from.core.transfers.export(join(from.home, 'all.zip'));

  const to = await started();
  const { store, projectChats, drafts, organiser } = to.core;
  expect(await bring(to, readFileSync(join(from.home, 'all.zip')), 'all.zip')).toMatchObject({
    awaiting: [id],
  });
  expect(store.projects.get(id)).toMatchObject({ pinned: [], folders: [], proposed: named });
  to.chatId = projectChats.newChat(id);
  await to.turn('Hello');
  expect(JSON.stringify(to.model.last)).not.toContain('Private words');

  projectChats.answerProposal(id, false);
  organiser.undo();
  projectChats.answerProposal(id, true);
  expect(store.projects.get(id)).toMatchObject(named);
  expect((await drafts.whenRead(projectChats.newChat(id)))[0].attachment.parts[0].text).toBe('Private words');
});
