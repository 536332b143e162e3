import assert from 'node:assert/strict';
import { LIMITS } from '../../../../shared/base/limits';
import { BLANK_PROVIDER } from '../../../../shared/model/providers';
import { KEY } from '../../../model/double.ts';
import { lines, times } from '../text.ts';
import { plain } from './scenes.ts';

const provider = ({ model }, name) => ({
  form: { ...BLANK_PROVIDER, name, address: model.url, isNew: true, key: KEY, storage: 'plain' },
  check: true,
});

const serverNames = ({ sizes }) => times(sizes.servers, (n) => `s${n}`);

// A provider that is added becomes the default, until it is removed.
export const SETTINGS = {
  'app.sync': plain(),
  'app.painted': plain(),
  'app.toggleSidebar': plain({}, {}),
  'app.finishWelcome': plain(),
  async 'app.openLink'({ measure, opened }) {
    await measure({ url: 'https://example.com/' }, opened);
  },
  'app.openFile': plain({ file: 'mcp.json' }),

  'providers.hasKeychain': plain(),
  async 'providers.save'(world) {
    assert.equal(await world.measure(provider(world, 'Saved')), 'saved');
    await world.ask('providers.remove', { name: 'Saved' });
  },
  async 'providers.addOllama'({ measure, ask }) {
    await measure();
    await ask('providers.remove', { name: 'Ollama' });
  },
  async 'providers.removeKey'(world) {
    await world.ask('providers.save', provider(world, 'Keyed'));
    await world.measure({ name: 'Keyed' });
    await world.ask('providers.remove', { name: 'Keyed' });
  },
  async 'providers.remove'(world) {
    await world.ask('providers.save', provider(world, 'Removed'));
    await world.measure({ name: 'Removed' });
  },
  'providers.listModels': plain({ afresh: true }),

  async 'settings.spending'({ measure }) {
    assert.notEqual((await measure()).uses.length, 0);
  },
  async 'settings.addFolder'({ measure, start, settle, pick, folder, sizes }) {
    const folders = times(sizes.chips / 10, (n) => `${folder}/team${n}`);
    await pick(...folders);
    await measure();
    for (const path of folders) await start('settings.removeFolder', { path });
    await settle();
  },
  async 'settings.removeFolder'({ measure, ask, pick, folder }) {
    await measure({ path: folder });
    await pick(folder);
    await ask('settings.addFolder');
  },
  'settings.setDefaultMode': plain({ mode: 'acceptEdits' }, { mode: 'default' }),
  'settings.setInstructions': plain({ text: lines(LIMITS.customInstructionChars - 200) }),
  'settings.setToolsOnDemand': plain({ when: 'never' }, { when: 'auto' }),
  'settings.setWriteTitles': plain({ on: false }),
  'settings.setTheme': plain({ theme: 'dark' }),
  'settings.setSpellCheck': plain({ on: false }),
  'settings.setOutputTokens': plain({ tokens: '20000' }),
  'settings.addRule': plain({ list: 'deny', rule: 'mcp__s1__delete_*' }),
  async 'settings.removeRule'({ measure, seen }) {
    const { list, rule } = await seen(({ settings }) => settings.rules[0]);
    await measure({ list, rule });
  },
  async 'settings.trust'(world) {
    for (const trusted of [true, false]) await world.measure({ servers: serverNames(world), trusted });
  },
};
