import { expect, test } from '../support/app.ts';

const REPLY = `## Oven

Bake 20~25 min at 180~200 C[^1], where $T = \\frac{9}{5}C + 32$ and $\\oops{x}$ is no formula.

$$
f(x) = a
+ b x
- c
$$

1. **注意：**这是重要的。见https://example.test/a。然后
   - nested \`code\`
   - [x] done

   A second paragraph.
2. Two

أنا أستخدم Python لكتابة البرامج كل يوم.

- Python היא שפת תכנות.
- השתמש ב-\`print("a")\` כאן.

> Roses are red,
> Violets are blue.

[^1]: Fan ovens run hotter.`;

test('a reply in several scripts ends the same whether it streamed or is opened again', async ({
  trefoil,
  model,
}) => {
  const page = await trefoil.launch();
  model.script({ text: REPLY.match(/[^]{1,7}/gu) });
  await trefoil.send('Show me');
  await trefoil.finished('Fan ovens run hotter.');
  const reply = trefoil.transcript.locator('.markdown');
  await expect(reply.locator('.katex')).toHaveCount(2);
  await expect(reply).toContainText('$\\oops{x}$ is no formula');
  await expect(reply.locator('[dir=rtl]')).toHaveCount(2);
  await trefoil.inspect('reading');
  const streamed = await reply.ariaSnapshot();
  await page.reload();
  await expect.poll(() => reply.ariaSnapshot()).toBe(streamed);
});

test('equations are numbered from 1 in each reply, and only a wide one scrolls', async ({
  trefoil,
  model,
}) => {
  const page = await trefoil.launch();
  const equation = (tex) => `\\begin{equation}\n${tex}\n\\end{equation}\n\n`;
  const counted = Array.from({ length: 30 }, (_, n) => n + 1);
  model.script(`${equation('a')}${equation('b')}First.`);
  await trefoil.send('Two');
  await trefoil.finished('First.');
  model.script(`${counted.map((n) => equation(n < 30 ? `x_{${n}}` : 'a + '.repeat(80))).join('')}Second.`);
  await trefoil.send('Thirty');
  await trefoil.finished('Second.');

  const shown = (number) => getComputedStyle(number, '::before').content;
  const numbers = page.locator('.eqn-num');
  await expect(numbers).toHaveCount(32);
  await expect
    .poll(async () => Promise.all((await numbers.all()).map((number) => number.evaluate(shown))))
    .toEqual([1, 2, ...counted].map((n) => `"(${n})"`));
  const scrolls = (box) => box.scrollWidth > box.clientWidth;
  const boxes = page.locator('[dir=ltr]:has(.eqn-num)');
  expect(await boxes.nth(-2).evaluate(scrolls)).toBe(false);
  expect(await boxes.last().evaluate(scrolls)).toBe(true);
  await expect(numbers.last()).not.toBeInViewport();
});

test('a tag never covers its formula, and a long formula in a sentence does not widen the chat', async ({
  trefoil,
  model,
}) => {
  const page = await trefoil.launch();
  const sum = (terms) => Array.from({ length: terms }, (_, n) => `a_{${n}}`).join(' + ');
  model.script(`$$${sum(14)} \\tag{the binomial theorem}$$\n\nSo $\\left(${sum(40)}\\right)$ holds.`);
  await trefoil.send('Show me');
  await trefoil.finished('holds.');
  await expect(page.locator('.katex')).toHaveCount(2);

  const formula = await page.locator('.katex-display .katex-base').last().boundingBox();
  const tag = await page.locator('.katex-tag').boundingBox();
  expect(Math.round(tag.x)).toBeGreaterThanOrEqual(Math.floor(formula.x + formula.width));
  expect(await page.locator('.markdown').evaluate((text) => text.scrollWidth - text.clientWidth)).toBe(0);
});

test('a very long paragraph reopens at its end, and long numbers fit their list', async ({
  trefoil,
  model,
}) => {
  const page = await trefoil.launch();
  const many = (piece) => Array.from({ length: 1_200 }, (_, n) => piece(n + 1)).join('');
  model.script(`${many((n) => `${n}. item\n`)}\n${many((n) => `这是**第${n}句**话，很好。`)}\n\nDone.`);
  await trefoil.composer.fill('Write a lot');
  await trefoil.composer.press('Enter');
  const ending = page.locator('.markdown p', { hasText: 'Done.' });
  await expect(ending).toBeInViewport();
  await expect(page.locator('[role=log]')).toHaveAttribute('aria-busy', 'false');
  await page.keyboard.press('ControlOrMeta+n');
  await expect(ending).toHaveCount(0);
  await page.locator('nav').getByText('Write a lot', { exact: true }).click();
  await expect(page.locator('.markdown li')).toHaveCount(1_200);
  await expect(page.locator('.markdown strong')).toHaveCount(1_200);
  await expect(ending).toBeInViewport();

  const room = await page
    .locator('.markdown ol')
    .last()
    .evaluate((list) => {
      const { font, paddingInlineStart } = getComputedStyle(list);
      const canvas = Object.assign(new OffscreenCanvas(1, 1).getContext('2d'), { font });
      return parseFloat(paddingInlineStart) - canvas.measureText('1200. ').width;
    });
  expect(room).toBeGreaterThanOrEqual(0);
});
