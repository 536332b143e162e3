import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { harness, keychain } from '../../../e2e/support/core.ts';
import { APP_DATA } from '../../../e2e/support/platform.ts';
import { protectedWorkshop } from '../../../e2e/support/remote.ts';
import { tool } from '../../../e2e/support/servers.ts';

const config = (app) => readFileSync(join(app.home, 'mcp.json'), 'utf8');

test('a typed secret goes to the vault, is masked in the log, and is not given to another command', async () => {
  const app = harness();
  const server = app.scripted({ stderr: 'using hunter2-secret\n' });
  const { editor, servers } = await app.start();
  const proposal = await editor.proposePaste(
    JSON.stringify({ s: { ...server.config, env: { API_KEY: 'hunter2-secret' } } }),
  );
  expect(servers.names).toEqual([]);
  editor.accept(proposal.id, ['s']);
  await app.settled();
  expect(server.starts()[0].env.API_KEY).toBe('hunter2-secret');
  expect(
    JSON.stringify([
      proposal,
      config(app),
      editor.textOf('s'),
      servers.get('s').log.lines,
      readFileSync(join(app.home, 'secrets.json'), 'utf8'),
    ]),
  ).not.toContain('hunter2');

  const edit = await editor.proposePaste(editor.textOf('s').replace('.json"', '.json", "--edited"'), 's');
  editor.accept(edit.id, ['s']);
  await app.start();
  expect(server.starts().at(-1)).toMatchObject({ argv: ['--edited'], env: { API_KEY: 'hunter2-secret' } });

  await app.start({ servers: config(app).replace('--edited', '--from-outside') });
  expect(app.status('s')).toMatchObject({ state: 'waiting', inputs: ['API_KEY'] });
});

test('adding, editing, switching and removing keep comments and unknown keys', async () => {
  const app = harness();
  const { editor } = await app.start({
    servers:
      '{\n  "mine": 1,\n  "servers": {\n    // about a\n    "a": {\n      "command": "gone", // why\n      "enabled": false,\n      "extra": 2\n    },\n    // "old": {},\n    "b": { "type": "sample" }\n  }\n}',
  });
  editor.accept((await editor.proposePaste('/missing/program')).id, ['c']);
  editor.accept((await editor.proposePaste(editor.textOf('a').replace('gone', 'other'), 'a')).id, ['a']);
  editor.switch('a', true);
  await editor.remove('b');
  await editor.remove('c');
  expect(config(app)).toBe(
    '{\n  "mine": 1,\n  "servers": {\n    // about a\n    "a": {\n      "command": "other", // why\n      "extra": 2\n    }\n    // "old": {},\n  }\n}',
  );
});

test.each([
  [
    'Claude Desktop',
    `${APP_DATA}/Claude/claude_desktop_config.json`,
    { mcpServers: { a: { command: 'x' } } },
    'x',
  ],
  [
    'Claude Code',
    '.claude.json',
    { projects: { '/p': { mcpServers: { a: { command: 'x', args: ['${CLAUDE_PROJECT_DIR}'] } } } } },
    'x /p',
  ],
  [
    'VS Code',
    `${APP_DATA}/Code/User/settings.json`,
    { 'editor.fontSize': 1, mcp: { servers: { a: { url: 'http://127.0.0.1:1' } } } },
    'http://127.0.0.1:1',
  ],
  ['Cursor', '.cursor/mcp.json', { mcpServers: { a: { command: 'x' } } }, 'x'],
])('%s is imported, and nothing starts before it is accepted', async (client, file, json, launch) => {
  const app = harness();
  const { editor, servers } = await app.start();
  await expect(editor.proposeClient(client)).rejects.toThrow('has no servers in');
  mkdirSync(dirname(join(app.home, file)), { recursive: true });
  writeFileSync(join(app.home, file), `\ufeff${JSON.stringify(json)}`);
  expect([(await editor.proposeClient(client)).servers, servers.names]).toMatchObject([
    [{ name: 'a', launch }],
    [],
  ]);
});

test('what the person fills in goes into the config, or to the keychain if it is a secret', async () => {
  const app = harness();
  const { editor } = await app.start();
  const field = (id, kind, more) => ({ id, label: id, kind, required: false, ...more });
  const { id, servers } = editor.propose([
    {
      config: {
        command: '/no/such/program',
        args: ['--port', '${input:port}', '--mode=${input:mode}', '${input:folders}'],
        env: { API_KEY: '<YOUR_KEY>', REGION: '${input:region}' },
        disabled: true,
      },
      fields: [
        field('folders', 'folder', { required: true, multiple: true }),
        field('mode', 'text', { default: ['fast'] }),
        field('port', 'number'),
        field('region', 'text'),
      ],
    },
  ]);
  expect(servers[0].fields.at(-1)).toMatchObject({ id: 'API_KEY', kind: 'secret' });
  expect(() => editor.accept(id, ['s'])).toThrow('Fill in “folders”');
  editor.accept(id, ['s'], { values: [{ folders: ['/a b', '/c', ''], API_KEY: ['hunter2'] }] });
  const { args, env } = JSON.parse(config(app)).mcpServers.s;
  expect([args, env]).toEqual([['--mode=fast', '/a b', '/c'], { API_KEY: '${input:API_KEY}' }]);
});

test('a renamed server keeps its secrets, rules, grants, switches and comments', async () => {
  const app = harness();
  const server = app.scripted({ tools: ['look', 'wipe', 'drop'].map((name) => tool(name)) });
  const entry = JSON.stringify({ ...server.config, env: { API_KEY: '${input:key}' } });
  const { editor, consent, servers, settings } = await app.start({
    servers: `{"mcpServers": {\n// Mine\n"git": ${entry}}}`,
    settings: {
      permissions: { deny: ['mcp__git__wipe(path:/a/**)', 'mcp__g*__drop'], trustedServers: ['git'] },
    },
  });
  editor.supply('git', { key: 'hunter2' });
  await expect.poll(() => app.status('git').state).toBe('ready');
  consent.allowAlways('git', { tools: [servers.get('git').catalog.tools[0]] });
  app.chat().switchTool('git', 'wipe', false);

  const proposal = await editor.proposePaste(`{"work": ${editor.textOf('git')}}`, 'git');
  editor.accept(proposal.id, [proposal.servers[0].name]);
  await expect.poll(() => app.status('work').state).toBe('ready');
  expect([servers.names, server.starts().at(-1).env.API_KEY]).toEqual([['work'], 'hunter2']);
  expect(config(app)).toContain('// Mine\n"work"');
  expect(settings.value.permissions).toMatchObject({
    allow: ['mcp__work__look'],
    deny: ['mcp__work__wipe(path:/a/**)', 'mcp__g*__drop', 'mcp__work__drop'],
  });
  expect([consent.isTrusted('work'), app.chat().scope.isOn('work', 'wipe')]).toEqual([true, false]);
  const changed = { ...servers.get('work').catalog.tools[0], description: 'Something else' };
  expect(
    consent.assess({ chatId: app.chatId, server: 'work', tool: changed, args: {}, strangers: [] }).verdict,
  ).toBe('ask');
});

test('with no keyring, an edit leaves a token in mcp.json, and choosing memory erases nothing', async () => {
  const isAvailable = vi.spyOn(keychain, 'isAvailable').mockReturnValue(false);
  onTestFinished(() => isAvailable.mockRestore());
  const app = harness();
  const server = app.scripted({});
  const { editor, vault } = await app.start({
    servers: { s: { ...server.config, env: { TOKEN: 'hunter2' } } },
  });
  vault.keepWithoutKeyring('plain');
  vault.set('other sign-in', 'old');
  vault.keepWithoutKeyring('memory');
  vault.set('other sign-in', 'renewed');
  const { id } = await editor.proposePaste(editor.textOf('s').replace('.json"', '.json", "--edited"'), 's');
  editor.accept(id, ['s']);
  await app.start();
  expect([app.status('s').state, server.starts().at(-1).env.TOKEN]).toEqual(['ready', 'hunter2']);
  expect(app.core.vault.get('other sign-in')).toBe('renewed');
});

test('any value can be edited in the review, and a secret typed into one goes to the vault', async () => {
  const app = harness();
  const server = app.scripted({});
  const { editor } = await app.start();
  const env = { W_HEADERS: '{"Authorization": "Bearer wk_pasted1"}', ORG: '<org>', MORE: '<more>', DB: 'x' };
  const { id, servers } = await editor.proposePaste(
    JSON.stringify({ ...server.config, args: [...server.config.args, '--port'], env }),
  );
  const idOf = (start) => servers[0].values.find(({ label, text }) => [label, text].includes(start)).id;
  const review = editor.revise(id, 0, { [idOf('ORG')]: 'acme', [idOf('DB')]: 'host=db password=typed2' });
  expect(review.fields.map(({ label }) => label)).toEqual(['MORE']);
  expect(() => editor.revise(id, 0, { [idOf('Command')]: '' })).toThrow('needs a "command"');
  editor.accept(id, ['s'], { edits: [{ [idOf('--port')]: '' }], values: [{ MORE: ['a=1;token=filled3'] }] });
  await app.settled();
  expect(server.starts()[0]).toMatchObject({
    argv: [],
    env: { ...env, ORG: 'acme', DB: 'host=db password=typed2', MORE: 'a=1;token=filled3' },
  });
  expect(JSON.stringify([servers, review]) + config(app)).not.toMatch(/pasted1|typed2|filled3/);
});

test('a blank neither replaces a secret nor stands for a required one', async () => {
  const app = harness();
  const server = app.scripted({});
  const env = { A: '${input:a}', B: '${input:b}' };
  const { editor } = await app.start({ servers: { s: { ...server.config, env } } });
  expect(() => editor.supply('s', { a: 'first', b: ' ' })).toThrow('Fill in “b”');
  editor.supply('s', { a: 'first', b: 'second' });
  editor.supply('s', { a: '', b: 'third' });
  await app.settled();
  expect(server.starts().at(-1).env).toMatchObject({ A: 'first', B: 'third' });
});

const LIMITS = { read: [], write: ['~/shop'], hosts: ['tides.test'] };
const BOXED = { command: 'tides', disabled: true, sandbox: LIMITS };

test('a review cannot be saved over a change that came after it', async () => {
  const app = harness();
  const { editor, servers } = await app.start({ servers: { s: { ...BOXED, sandbox: undefined } } });
  const { id } = await editor.proposePaste(editor.textOf('s').replace('tides', 'other'), 's');
  editor.sandbox('s', LIMITS);
  expect(() => editor.accept(id, ['s'])).toThrow('has changed since');
  expect(servers.get('s').config.launch.sandbox).toEqual(LIMITS);
});

test('the limits of a sandbox that is switched off or edited out are saved until others replace them', async () => {
  const app = harness();
  await app.start({ servers: { s: BOXED } });
  const entry = () => JSON.parse(config(app)).mcpServers.s;
  const off = { command: 'tides', disabled: true, savedSandbox: LIMITS };
  app.core.editor.sandbox('s', null);
  expect(entry()).toEqual(off);

  const { editor } = await app.start();
  const again = await editor.proposePaste(editor.textOf('s'), 's');
  expect(again.servers[0].sandbox).toMatchObject({ written: false, limits: LIMITS });
  editor.sandbox('s', LIMITS);
  expect(entry()).toEqual(BOXED);

  const edit = await editor.proposePaste('{"command": "tides", "disabled": true}', 's');
  expect(edit.servers[0]).toMatchObject({ wasSandboxed: true, sandbox: { written: false, limits: LIMITS } });
  editor.accept(edit.id, ['s']);
  expect(entry()).toEqual(off);
});

async function signedIn() {
  const [app, remote] = [harness(), await protectedWorkshop()];
  onTestFinished(remote.close);
  await app.start({ servers: { s: remote.config } });
  const done = app.core.servers.get('s').signIn();
  await expect.poll(() => app.opened.length).toBe(1);
  await fetch(app.opened[0]);
  await done;
  await app.settled();
  const saved = () => JSON.parse(readFileSync(join(app.home, 'secrets.json'), 'utf8')).secrets;
  return { app, remote, saved };
}

test.each([false, true])(
  'removing a signed-in server revokes its tokens (switched off: %s)',
  async (disabled) => {
    const { app, remote, saved } = await signedIn();
    const { editor } = await app.start({ servers: { s: { ...remote.config, disabled } } });
    await editor.remove('s');
    expect(remote.revoked.toSorted()).toEqual(remote.issued.toSorted());
    expect(saved()).toEqual({});
  },
);

test('a removal says when the provider did not revoke', async () => {
  const { app, remote, saved } = await signedIn();
  remote.outage = true;
  await expect(app.core.editor.remove('s')).rejects.toThrow('did not confirm');
  expect(app.core.servers.names).toEqual([]);
  expect(saved()).toEqual({});
});

test('a new name keeps a sign-in, and a new address revokes it', async () => {
  const { app, remote } = await signedIn();
  const { editor } = app.core;
  editor.accept((await editor.proposePaste(editor.textOf('s'), 's', 't')).id, ['t']);
  await expect.poll(() => app.status('t').state).toBe('ready');
  expect(remote.revoked).toEqual([]);
  editor.accept((await editor.proposePaste(JSON.stringify({ url: `${remote.config.url}?v=2` }), 't')).id, [
    't',
  ]);
  await expect.poll(() => remote.revoked.toSorted()).toEqual(remote.issued.toSorted());
});
