import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { BLANK_PROVIDER } from '#shared/model/providers';
import { KEY, ModelDouble } from '../../../e2e/model/double.ts';
import { harness } from '../../../e2e/support/core.ts';
import { sample } from '../../../e2e/support/servers.ts';

async function withLocalProvider() {
  const local = await new ModelDouble().start();
  onTestFinished(() => local.close());
  const app = harness();
  const form = (name) => ({
    ...BLANK_PROVIDER,
    name,
    address: local.url,
    key: KEY,
    storage: 'keychain',
    isNew: true,
  });
  const { providerEditor } = await app.start();
  await providerEditor.save(form('Local'), false);
  providerEditor.setDefault('Local');
  const path = (name) => join(app.home, name);
  return { app, local, form, path };
}

test.each(['settings.json', 'account.json'])(
  'while %s has been broken since launch, nothing is sent or saved',
  async (name) => {
    const { app, local, form, path } = await withLocalProvider();
    const good = readFileSync(path(name));
    appendFileSync(path(name), ',');
    const files = () => ['settings.json', 'account.json'].map((file) => readFileSync(path(file), 'utf8'));
    const before = files();
    const { store, providerEditor } = await app.start();
    await expect(app.send('Private')).rejects.toThrow(
      `Nothing is sent until this file is fixed. ${name}: line`,
    );
    expect(store.unsent.text(app.chatId)).toBe('Private');
    await expect(providerEditor.save(form('Other'), false)).rejects.toThrow('Nothing was saved');
    expect(() => providerEditor.remove('Local')).toThrow('Nothing was saved');
    expect(files()).toEqual(before);

    writeFileSync(path(name), good);
    await app.turn('Private');
    expect(local.requests).toHaveLength(1);
    expect(app.model.requests).toEqual([]);
  },
);

test('a provider’s name that is misspelt in the settings sends nothing to another', async () => {
  const { app, path } = await withLocalProvider();
  writeFileSync(
    path('settings.json'),
    readFileSync(path('settings.json'), 'utf8').replace('"provider": "Local"', '"provider": "Locl"'),
  );
  await app.start();
  await app.turn('Private');
  expect(app.notices()).toEqual([expect.stringContaining('Locl')]);
  expect(app.model.requests).toEqual([]);
});

test.each([
  ['a stray comma', (text) => `${text},`],
  ['zeros', (text) => '\0'.repeat(text.length)],
  ['a value of the wrong kind', (text) => text.replace(/"(secrets|grants)":\{/, '"$1":{"x":1,')],
])('no file that is damaged by %s is overwritten, whenever the damage came', async (_how, spoil) => {
  const { app, form, path } = await withLocalProvider();
  await app.start({ servers: { notebook: sample } });
  app.core.vault.set('one', 'secret');
  app.core.consent.trust(['notebook'], true);
  const names = ['account.json', 'secrets.json', 'grants.json'];
  const spoiled = names.map((name) => spoil(readFileSync(path(name), 'utf8')));
  names.forEach((name, index) => writeFileSync(path(name), spoiled[index]));
  for (const restarts of [false, true]) {
    const { providerEditor, vault, consent } = restarts ? await app.start() : app.core;
    await expect(providerEditor.save(form('Other'), false)).rejects.toThrow('account.json');
    expect(() => vault.set('two', 'secret')).toThrow('secrets.json');
    consent.trust(['notebook'], true);
    expect(names.map((name) => readFileSync(path(name), 'utf8'))).toEqual(spoiled);
  }
});

test('settings that were cut to nothing do not send a chat to the default provider, until they are deleted', async () => {
  const app = harness();
  await app.start({ settings: { provider: 'Local' } });
  const path = join(app.home, 'settings.json');
  writeFileSync(path, '');
  await app.start();
  await expect(app.send('Private')).rejects.toThrow('it has become empty');
  expect(app.model.requests).toEqual([]);
  rmSync(path);
  await app.turn('Hello');
  expect(app.model.requests).toHaveLength(1);
});
