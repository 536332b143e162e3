// How soon a key or a click shows on screen.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { tool } from '../support/servers.ts';
import { markdown, seed } from './data.ts';
import { median, p95, repeat } from './rig.ts';
import { ms, ratio, row, under } from './rows.ts';

/** Four characters a delta, a thousand deltas a second. */
function* paced(text) {
  const startedAt = performance.now();
  for (let sent = 0; 4 * sent < text.length; sent++) {
    if (sent > performance.now() - startedAt) yield delay(1);
    yield text.slice(4 * sent, 4 * sent + 4);
  }
}

/** From each key or click, the time to the first paint at which `isShown` holds in the page. */
async function timeInputs(page, isShown, perform) {
  await page.evaluate(`globalThis.isShown = ${isShown}`);
  await page.evaluate(() => {
    globalThis.onInput ??= ({ timeStamp, target }) => {
      globalThis.timed = new Promise((resolve) => {
        const check = () =>
          globalThis.isShown(target)
            ? scheduler.postTask(() => resolve(performance.now() - timeStamp), {
                priority: 'user-blocking',
              })
            : requestAnimationFrame(check);
        requestAnimationFrame(check);
      });
    };
    for (const type of ['keydown', 'click']) addEventListener(type, globalThis.onInput, true);
  });
  return perform(() => page.evaluate(() => globalThis.timed));
}

const timeKeys = (page, keys, isShown) =>
  timeInputs(page, isShown, (timed) =>
    repeat(keys.length, async (n) => {
      await page.keyboard.press(keys[n]);
      const time = await timed();
      // Uneven pauses keep the keys out of step with the frames.
      await delay(30 + ((n * 7) % 17));
      return time;
    }),
  );

export async function longChat(rig) {
  // More long chats than the app keeps in memory, so that each is read from disk.
  const sizes = Array.from({ length: 12 }, (_, n) => (n % 2 ? 50 : 5_000));
  await seed(rig.home, sizes);
  rig.configure([{ tools: [tool('quick')] }]);
  const page = await rig.open();
  const isOpen = (button) =>
    document.querySelector('[role=log]').textContent.includes(`End of ${button.textContent.toLowerCase()}.`);
  const times = await timeInputs(page, isOpen, (timed) =>
    repeat(23, async (n) => {
      await page.getByRole('button', { name: `Chat ${n % 12}`, exact: true }).click();
      return timed().finally(() => delay(500));
    }),
  );
  const opening = [0, 1].map((side) => median(times.filter((_, n) => n % 2 === side)));

  await rig.send('Write', { text: paced(markdown(40_000)) });
  await page.locator('[role=log][aria-busy=true]').waitFor();
  const keys = await timeKeys(page, [...'typing'.repeat(17)], () => true);
  await page.locator('[role=log][aria-busy=false]').waitFor();

  return [ratio('opening a long chat', opening, 'ms', 1.5), under('key to paint, p95', p95(keys), 33)];
}

export async function mentions(rig) {
  const names = Array.from(
    { length: 25_000 },
    (_, n) => `${['report', 'invoice', 'notes', 'schema', 'budget'][n % 5]}-${n}.md`,
  );
  const folder = join(rig.home, 'files');
  for (const [n, name] of names.entries()) {
    mkdirSync(join(folder, `team${n % 100}`), { recursive: true });
    writeFileSync(join(folder, `team${n % 100}`, name), '');
  }
  rig.configure([{ resources: names.map((name) => ({ name, uri: `doc://archive/${name}` })) }], {
    folders: [folder],
  });
  // A folder that has only just changed is scanned a second time.
  await delay(2_000);
  const page = await rig.open();
  await delay(6_000);
  const keys = ['report-12', 'inv99', 'schema7', 'team4/no', 'bdgt'].flatMap((query) => [
    '@',
    ...query,
    ...Array(query.length).fill('Backspace'),
    ' ',
  ]);
  const times = await timeKeys(page, [...keys, ...keys], () => !document.querySelector('[aria-busy=true]'));
  return [under('@, key to list, p95', p95(times), 50), row('the first @', ms(times[0]))];
}
