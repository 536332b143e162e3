import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { Store } from '../../electron/store/store';
import { startProcess } from '../support/processes.ts';
import { words } from './data.ts';
import { median, repeat } from './rig.ts';
import { under } from './rows.ts';

const [CHATS, CALLS_PER_CHAT] = [1_000, 100];
const APART_MS = 300_000;

/** A year of calls. One in five is a change, one in ten carries a long text, and the oldest chat has its own server and project. */
async function seedCalls(home) {
  const store = new Store(home, startProcess);
  const project = store.projects.create({ name: 'Oldest' });
  let at = Date.now() - CHATS * CALLS_PER_CHAT * APART_MS;
  for (let chat = 0; chat < CHATS; chat++)
    store.transaction(() => {
      const chatId = randomUUID();
      const own = { id: chatId, title: `Chat ${chat}`, updatedAt: at, pinned: false, options: {} };
      store.whole.create({ ...own, project: chat === 0 ? project : undefined });
      let entryId = null;
      for (let n = 0; n < CALLS_PER_CHAT; n++) {
        entryId = store.whole.add(chatId, entryId, at, { kind: 'user', text: 'Go', attachments: [] });
        const text = words(60);
        store.calls.save({
          ...{
            id: `${entryId}-0`,
            chatId,
            entryId,
            origin: 'model',
            state: 'done',
            startedAt: (at += APART_MS),
          },
          server: chat === 0 ? 'retired' : `server${n % 7}`,
          tool: `tool_${n % 23}`,
          labels: { readOnly: n % 5 !== 0 },
          approver: { by: 'person' },
          arguments: { path: `/home/ada/${words(3).replaceAll(' ', '/')}.ts`, text: words(n % 10 ? 6 : 300) },
          outcome: {
            isError: false,
            parts: [{ kind: 'text', text }],
            blocks: [{ type: 'text', text }],
            warnings: [],
          },
        });
      }
      store.whole.moveLeaf(chatId, entryId);
    });
  await store.search.catchUp();
  await store.upkeep.run();
  store.close();
}

/** From the input that `act` makes to the paint of a list that differs from the one before. */
async function timed(page, act) {
  await page.evaluate(() => {
    const list = () =>
      document.querySelector('[aria-label=Calls][aria-busy=false], main .border-dashed')?.textContent;
    const before = list();
    const listening = new AbortController();
    globalThis.timed = new Promise((resolve) => {
      const onInput = ({ timeStamp }) => {
        listening.abort();
        const check = () =>
          [undefined, before].includes(list())
            ? requestAnimationFrame(check)
            : scheduler.postTask(() => resolve(performance.now() - timeStamp), { priority: 'user-blocking' });
        requestAnimationFrame(check);
      };
      for (const type of ['click', 'input'])
        addEventListener(type, onInput, { capture: true, signal: listening.signal });
    });
  });
  await act();
  const time = await page.evaluate(() => globalThis.timed);
  await delay(150);
  return time;
}

export async function activity(rig) {
  await seedCalls(rig.home);
  const page = await rig.open();
  const click = (name) => () => page.getByRole('button', { name, exact: true }).click();
  const select = (name, label) => () => page.getByRole('combobox', { name }).selectOption({ label });
  const type = (text) => () => page.getByLabel('Search activity').fill(text);
  const rows = [under('opening Activity, the first time', await timed(page, click('Activity')), 100)];
  const measure = async (work, act, undo) => {
    const times = await repeat(5, async () => {
      await undo();
      await delay(250);
      return timed(page, act);
    });
    rows.push(under(work, median(times), 100));
  };
  const filter = async (work, act, undo) => {
    await measure(work, act, undo);
    await undo();
  };
  await measure('opening it again', click('Activity'), click('Back to chat'));
  await measure('showing everything', click('Everything'), click('Changes'));
  await filter('by day', select('Days', 'Yesterday'), select('Days', 'Any day'));
  await filter('by the oldest server', select('Server', 'retired'), select('Server', 'All servers'));
  await filter('by the oldest project', select('Project', 'Oldest'), select('Project', 'All projects'));
  for (const text of ['window', 'the session menu', 'equinox'])
    await filter(`by “${text}”`, type(text), type(''));

  const path = join(rig.home, 'activity.csv');
  await rig.pick(path);
  const blocked = await rig.longestBlock(() =>
    rig.request('activity.save', { filter: { changesOnly: false } }),
  );
  const saved = readFileSync(path, 'utf8').trimEnd().split('\r\n').length - 1;
  if (saved !== CHATS * CALLS_PER_CHAT) throw new Error(`The CSV has ${saved} rows.`);
  return [...rows, under('main blocked by saving them all as CSV', blocked, 100)];
}
