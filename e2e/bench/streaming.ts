import { setTimeout as delay } from 'node:timers/promises';
import { markdown } from './data.ts';
import { ms, row } from './rows.ts';

const LENGTH = 40_000;
const CHARS_PER_MS = 10;

/** Repeats a piece until there are `length` characters. */
function fill(length, piece) {
  let text = '';
  for (let n = 0; text.length < length; n++) text += piece(n);
  return text;
}

const SHAPES = {
  mixed: markdown,
  table: (length) =>
    `| No | Name | Sum | Note |\n|--|--|--:|--|\n${fill(length, (n) => `| ${n} | Item ${n} | ${n * 7}.50 | **fine** |\n`)}`,
  'nested list': (length) => `- All\n${fill(length, (n) => `${'  '.repeat(1 + (n % 4))}- Item ${n}\n`)}`,
  'one paragraph': (length) => fill(length, () => 'Some **bold** and `code`. '),
  formulas: (length) => fill(length, (n) => `Let $x_{${n}} = \\frac{a}{b}$. Then\n\n$$\\sum_i x_i^2$$\n\n`),
  'one code block': (length) => `\`\`\`js\n${fill(length, (n) => `const a${n} = f(${n}, 'b');\n`)}\`\`\``,
};

async function measure(rig, text) {
  const { page } = rig;
  const ending = `Over ${Date.now()}.`;
  /** Resolves with the time of the first frame that has the last words. */
  const shown = () =>
    page.evaluate(
      (words) =>
        new Promise((resolve) => {
          const isShown = () =>
            [...document.querySelectorAll('[role=log] .markdown > :last-child > :last-child')].at(-1)
              ?.textContent === words;
          const check = () => (isShown() ? setTimeout(() => resolve(Date.now())) : setTimeout(check, 10));
          check();
        }),
      ending,
    );
  /** Since the last call. The observer reports only tasks over 50 ms. */
  const longestTask = () =>
    delay(400).then(() => page.evaluate(() => Math.max(0, ...globalThis.long.splice(0))));
  let endedAt;
  function* stream() {
    const startedAt = performance.now();
    for (let sent = 0; sent < text.length; sent += CHARS_PER_MS) {
      if (sent / CHARS_PER_MS > performance.now() - startedAt) yield delay(1);
      yield text.slice(sent, sent + CHARS_PER_MS);
    }
    endedAt = Date.now();
    yield `\n\n${ending}`;
  }

  await page.evaluate(() => (globalThis.long = []));
  await rig.send(ending, { text: stream() });
  const late = (await shown()) - endedAt;
  // Finding by role would style all that is off screen, and so make a long task of its own.
  await page.waitForFunction(() => document.querySelector('[role=log][aria-busy=false]'));
  const longest = await longestTask();
  await page.keyboard.press('Control+n');
  await longestTask();
  await page.locator('nav').getByText(ending, { exact: true }).click();
  await shown();
  const reopening = await longestTask();
  await page.keyboard.press('Control+n');
  await delay(300);
  return { late, task: Math.max(longest, reopening) };
}

export async function streaming(rig) {
  const page = await rig.open();
  await page.evaluate(() =>
    new PerformanceObserver((list) =>
      globalThis.long?.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({ type: 'longtask' }),
  );
  await measure(rig, markdown(2_000));
  const rows = [];
  for (const [name, shape] of Object.entries(SHAPES)) {
    const { late, task } = await measure(rig, shape(LENGTH));
    const result = `${ms(late)} late, ${task ? `task of ${ms(task)}` : 'no long task'}`;
    rows.push(row(`reply: ${name}`, result, '250 ms late, task of 50 ms', late < 250 && task === 0));
  }
  return rows;
}
