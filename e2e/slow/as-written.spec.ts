import { expect, test } from '../support/app.ts';

test('names and numbers keep their order in Arabic, a long paragraph copies whole, and prose in a block wraps', async ({
  trefoil,
  model,
}) => {
  const page = await trefoil.launch();
  model.script('أكتب برامجي بلغة C++ وبلغة C# ورقم هاتفي هو +966 50 123 4567 للتواصل معي دائما.');
  await trefoil.send('Arabic');
  await trefoil.finished('4567');
  const leftOf = (word) =>
    trefoil.transcript.locator('.left-to-right', { hasText: word }).evaluate((span, wanted) => {
      const range = document.createRange();
      const at = span.textContent.indexOf(wanted);
      range.setStart(span.firstChild, at);
      range.setEnd(span.firstChild, at + 1);
      return range.getBoundingClientRect().left;
    }, word);
  expect(await leftOf('C++')).toBeLessThan(await leftOf('++'));
  expect(await leftOf('966')).toBeLessThan(await leftOf('4567'));

  model.script(`\`\`\`markdown\n${'Plain words. '.repeat(40)}\n\`\`\``);
  await trefoil.send('Block');
  await trefoil.finished('Plain words.');
  expect(await page.locator('pre').evaluate((pre) => pre.scrollWidth <= pre.clientWidth)).toBe(true);
  await trefoil.inspect('as-written');

  const long = `${'One sentence follows another. '.repeat(400)}\nThe end.`.replace(' \n', '\n');
  model.script(long);
  await trefoil.send('Long');
  await trefoil.finished('The end.');
  const copied = () =>
    page.locator('p', { hasText: 'The end.' }).evaluate((paragraph) => {
      getSelection().selectAllChildren(paragraph);
      return getSelection().toString().trim();
    });
  await expect.poll(copied).toBe(long);
});
