import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { EVENT_CHANNEL } from '../../shared/channels';
import { conversation, message } from '../support/claude-export.ts';
import { tool, writeJson } from '../support/servers.ts';
import { markdown, seed } from './data.ts';
import { HEAVIEST } from './heaviest.ts';
import { under } from './rows.ts';

/** What a person who uses Trefoil every day has. */
const USUAL = { chats: 1_000, longChat: 500, servers: 2, rules: 100, importedChats: 50, fileBytes: 1e6 };

const times = (length, make) => Array.from({ length }, (_, n) => make(n));

const exported = (name, length) =>
  conversation(
    name,
    times(length, (n) => message(n + 1, n % 2 ? 'assistant' : 'human', markdown(1))),
  );

async function setUp(rig, sizes) {
  const [long, toDelete] = await seed(rig.home, [
    sizes.longChat,
    sizes.longChat,
    ...Array(sizes.chats).fill(10),
  ]);
  const inputSchema = { type: 'object', properties: { path: { type: 'string' } } };
  // Some rules have a condition, and one in twenty names a tool that the server no longer has.
  const allow = times(sizes.rules, (n) => {
    const name = `${n % 20 === 19 ? 'find' : 'look_up'}_${Math.floor(n / sizes.servers)}`;
    return `mcp__s${n % sizes.servers}__${name}${n % 3 ? '' : `(path:/srv/team${n}/**)`}`;
  });
  const tools = times(50, (n) => tool(`look_up_${n}`, { inputSchema }));
  rig.configure(Array(sizes.servers).fill({ tools }), { permissions: { allow } });
  const files = join(rig.home, 'own-files');
  const toImport = join(files, 'conversations.json');
  mkdirSync(files);
  writeJson(toImport, [
    exported('Long', sizes.longChat),
    ...times(sizes.importedChats, (n) => exported(`Short ${n}`, 10)),
  ]);
  return { long, toDelete, files, toImport };
}

/** Mirrors main's state in the page. Gives a function that waits until `read` finds something there. */
async function watchState(rig) {
  await rig.page.evaluate((channel) => {
    addEventListener(channel, ({ detail: events }) => {
      for (const { name, payload } of events)
        if (name === 'state') globalThis.state = { ...globalThis.state, ...payload };
    });
  }, EVENT_CHANNEL);
  await rig.request('app.sync');
  await rig.page.waitForFunction(() => globalThis.state?.chat);
  return async (read) => {
    await rig.page.evaluate(`void (globalThis.read = ${read})`);
    const patience = { timeout: 120_000, polling: 20 };
    return (
      await rig.page.waitForFunction(() => globalThis.read(globalThis.state), null, patience)
    ).jsonValue();
  };
}

/** Resolves after 300 ms in which main did next to nothing, so that no request pays for the one before it. */
const quiet = (rig) =>
  rig.inMain(async () => {
    for (let busy = true; busy;) {
      const before = process.threadCpuUsage();
      await new Promise((resolve) => setTimeout(resolve, 300));
      const { user, system } = process.threadCpuUsage(before);
      busy = user + system > 60_000;
    }
  });

/** Main's longest block during each of the heaviest requests, at `scale` times the usual sizes. */
export async function blocks(rig, scale, targetMs) {
  const sizes = Object.fromEntries(Object.entries(USUAL).map(([name, size]) => [name, scale * size]));
  const data = await setUp(rig, sizes);
  await rig.open();
  const scene = { rig, sizes, ...data, until: await watchState(rig) };
  await scene.until(({ servers }) => servers.servers.every(({ status }) => status.state !== 'starting'));
  await quiet(rig);
  const rows = [];
  for (const [work, perform] of Object.entries(HEAVIEST))
    rows.push(under(work, await rig.longestBlock(() => perform(scene).then(() => quiet(rig))), targetMs));
  assert.deepEqual(rig.model.rejections, []);
  return rows;
}
