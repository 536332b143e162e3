// The ten requests that block main longest, in the order they run. Each ends when the work that it began has.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { basename, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

const ERASURE_MS = 60_000;

async function transfer({ rig, until }, name, path) {
  await rig.pick(path);
  assert.equal(await rig.request(name), true);
  const { state, failure } = await until(({ transfer }) => transfer?.state !== 'running' && transfer);
  assert.equal(state, 'done', failure);
  await rig.request('archive.dismiss');
  await until(({ transfer }) => !transfer);
}

async function chipRead({ until }) {
  const chip = await until(({ chat }) => chat.chips.find(({ state }) => state !== 'reading'));
  assert.ok(chip.attachment, chip.reason);
  return chip;
}

export const HEAVIEST = {
  async 'opening a long chat'({ rig, long }) {
    await rig.request('chats.open', { chatId: long });
    await rig.page.getByText('End of chat 0.').waitFor();
  },
  'sending in it': ({ rig }) => rig.turn(),
  async 'exporting it'({ rig, long, files }) {
    await rig.pick(join(files, 'chat.json'));
    await rig.request('chat.export', { chatId: long, format: 'json' });
  },
  async 'summarising it'({ rig, long, until }) {
    const asked = Promise.withResolvers();
    rig.model.script(() => (asked.resolve(), 'The summary.'));
    await Promise.all([rig.request('chat.compact', { chatId: long }), asked.promise]);
    await until(({ activities }) => Object.keys(activities).length === 0);
  },
  async 'attaching a file'(scene) {
    // Made in the page, since Playwright is slow to pass anything large. The last byte is not UTF-8.
    await scene.rig.page.evaluate(
      ([chatId, length]) => {
        const text = ''.padEnd(length, 'A line of a long log, with a few words in it.\n');
        const bytes = new TextEncoder().encode(text).fill(0xfc, -1);
        return window.trefoil.request('draft.attachUpload', { chatId, name: 'log.txt', bytes });
      },
      [scene.long, scene.sizes.fileBytes],
    );
    await chipRead(scene);
  },
  async 'reading it in another encoding'(scene) {
    const { id } = await chipRead(scene);
    await scene.rig.request('draft.read', {
      chatId: scene.long,
      chipId: id,
      choices: { encoding: 'windows-1252' },
    });
    await chipRead(scene);
  },
  async 'restarting a server, with many rules'({ rig, until }) {
    await rig.request('servers.restart', { server: 's1' });
    await until(({ servers }) => servers.servers.every(({ status }) => status.state !== 'starting'));
  },
  'importing chats': (scene) => transfer(scene, 'archive.import', scene.toImport),
  'exporting everything': (scene) => transfer(scene, 'archive.export', join(scene.files, 'everything.zip')),
  async 'deleting a long chat, until it is erased'({ rig, toDelete, files }) {
    const grep = ['-rqF', `--exclude-dir=${basename(files)}`, 'End of chat 1.', rig.home];
    const isOnDisk = () => spawnSync('grep', grep).status === 0;
    assert.ok(isOnDisk());
    await rig.request('chats.delete', { chatId: toDelete });
    await rig.request('chats.keepChange');
    for (const deadline = Date.now() + ERASURE_MS; isOnDisk(); await delay(2_000))
      assert.ok(Date.now() < deadline, 'The deleted chat is still in the data folder');
  },
};
