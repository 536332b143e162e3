import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BLANK_PROVIDER } from '#shared/model/providers';
import { harness } from '../../../e2e/support/core.ts';
import { cleanAddress, cleanKey, ollamaAddress, parseHeaders, parseModelIds } from './typed';

test.each([
  ['', 'https://api.anthropic.com'],
  ['"https://gateway.example/api",', 'https://gateway.example/api'],
  ['<https://gateway.example>\u200b', 'https://gateway.example'],
  ['export ANTHROPIC_BASE_URL="http://localhost:4000"', 'http://localhost:4000'],
  ['localhost:11434', 'http://localhost:11434'],
  [' http://127.0.0.1:8080/v1/ ', 'http://127.0.0.1:8080'],
  ['Gateway.example/anthropic/v1/messages', 'https://gateway.example/anthropic'],
])('the address %j is %s', (typed, expected) => {
  expect(cleanAddress(typed)).toBe(expected);
});

test.each([
  [undefined, 'http://127.0.0.1:11434'],
  ['0.0.0.0', 'http://127.0.0.1:11434'],
  [':5000', 'http://127.0.0.1:5000'],
  ['https://box.example/', 'https://box.example'],
])('OLLAMA_HOST=%s is %s', (variable, expected) => {
  expect(ollamaAddress(variable)).toBe(expected);
});

test('a pasted key loses its quotes and padding, and one that could break a header is refused', () => {
  expect(cleanKey(' "sk-ant-1"\u200b\n')).toBe('sk-ant-1');
  expect(() => cleanKey('sk-ant\r\nX-Evil: 1')).toThrow('Copy it again');
});

test('empty quotes are not taken for Anthropic’s address', () => {
  expect(() => cleanAddress('""')).toThrow('is not an http or https address');
});

test.each([
  ['Bearer sk-1', 'sk-1'],
  ['"Authorization: Bearer sk-1"', 'sk-1'],
  ['ANTHROPIC_API_KEY=sk-1', 'sk-1'],
  ["export OPENROUTER_API_KEY='sk-1'", 'sk-1'],
  ['ABSK_QUJD==', 'ABSK_QUJD=='],
])('the key pasted as %j is %s', (typed, expected) => {
  expect(cleanKey(typed)).toBe(expected);
});

test.each([
  ['"a-1"; b-2,', ['a-1', 'b-2']],
  ['["a-1", "b-2[1m]"]', ['a-1', 'b-2[1m]']],
  ['a-1 x/b', ['a-1', 'x/b']],
  ['Team Model, smart', ['Team Model', 'smart']],
])('the models typed as %j are %j', (typed, expected) => {
  expect(parseModelIds(typed, [])).toEqual(expected);
});

test('headers are read as typed, or as copied from JSON or curl', () => {
  expect(parseHeaders('A: 1\r\n\n{\n "B": "x: y",\n}\n-H \'C: 3\' \\\nD=4')).toEqual({
    A: '1',
    B: 'x: y',
    C: '3',
    D: '4',
  });
  expect(() => parseHeaders('A: 1\nsecret')).toThrow('Line 2');
});

const NO_VARIABLES = { ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined };

/** Nothing here makes a request: no provider is checked, and no list is asked for. */
async function unchecked() {
  const app = harness();
  await app.start({ env: NO_VARIABLES });
  const save = (form) =>
    app.core.providerEditor.save(
      { ...BLANK_PROVIDER, name: '', isNew: true, key: '', storage: 'keychain', ...form },
      false,
    );
  return {
    app,
    save,
    providers: () => app.core.models.providers,
    file: (name) => readFileSync(join(app.home, name), 'utf8'),
  };
}

test('a saved key is encrypted, and goes only to the address that it was saved for', async () => {
  const { app, save, providers, file } = await unchecked();
  await save({ address: 'https://one.test', key: 'sk-secret' });
  expect(file('account.json')).not.toContain('sk-secret');
  await app.start();
  expect(providers().endpoint('default')).toMatchObject({
    destination: 'https://one.test',
    key: 'sk-secret',
  });
  await app.start({ env: { ...NO_VARIABLES, ANTHROPIC_BASE_URL: 'https://two.test' } });
  expect(providers().find('default')).toMatchObject({ needsKey: true, key: 'none' });
  await app.start({ env: NO_VARIABLES });
  await save({ name: 'default', isNew: false, address: 'https://two.test' });
  expect(providers().endpoint('default')).toMatchObject({ destination: 'https://two.test', key: undefined });
  app.core.providerEditor.remove('default');
  expect(() => providers().endpoint('default')).toThrow('Add an API key');
});

test('a secret header stays out of settings.json, and does not follow an edit of the address', async () => {
  const { app, save, providers, file } = await unchecked();
  await save({ name: 'Work', address: 'https://one.test', headers: 'X-Team: a\nX-Gateway-Token: hush' });
  expect([file('settings.json') + file('account.json'), providers().endpoint('Work').headers]).toEqual([
    expect.not.stringContaining('hush'),
    { 'X-Team': 'a', 'X-Gateway-Token': 'hush' },
  ]);
  app.configure({ settings: file('settings.json').replace('one.test', 'two.test') });
  expect(() => providers().endpoint('Work')).toThrow('X-Gateway-Token of Work needs its value again');
});

test('a key that was kept until Trefoil closed is asked for again, and nothing is sent without it', async () => {
  const { app, save, providers } = await unchecked();
  await save({ address: app.model.url, key: 'sk-secret', storage: 'memory' });
  await app.start();
  await app.turn('Hello');
  expect([providers().find('default').key, app.notices(), app.model.keysSeen]).toEqual([
    'forgotten',
    [expect.stringContaining('needs its API key again')],
    [],
  ]);
});

test.each([
  ['{"baseUrl": "https://one.test"}', 'has no setting "baseUrl"'],
  ['{"apiKey": "sk-1"}', 'enter a key in Settings'],
  ['{"models": {"a": {"window": "lots"}}}', '"providers.p.models.a.window" must be a whole number'],
])('the provider %s is explained', async (provider, problem) => {
  const { app } = await unchecked();
  app.configure({ settings: `{"providers": {"p": ${provider}}}` });
  expect(app.core.settings.problem).toContain(problem);
});
