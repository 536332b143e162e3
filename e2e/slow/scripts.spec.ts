import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { saveFile } from '../support/scripts.ts';
import { resultsIn, run, use } from '../model/double.ts';
import { allowing, expect, test } from '../support/app.ts';
import { convertWithLibreOffice } from '../support/libreoffice.ts';
import { tool } from '../support/servers.ts';

const processes = (trefoil) =>
  trefoil.inMain(({ app }) => app.getAppMetrics().filter(({ type }) => type === 'Tab').length);

test('the guide’s examples make files that other programs open', async ({ trefoil, model }) => {
  await trefoil.launch();
  await trefoil.turn('How?', use('trefoil_skill', { name: 'scripts' }));
  const examples = [...resultsIn(model.last)[0].text.matchAll(/```js\n([^]*?)```/g)].map(([, code]) => code);
  const told = [];
  for (const code of examples) {
    await trefoil.turn('Go', run(code));
    told.push(resultsIn(model.last)[0].text);
  }
  expect(told).toEqual([
    expect.stringMatching(/^Saved "sales.xlsx".*Table \w+, 2 rows and 4 columns/),
    expect.stringMatching(/^Saved "report.docx".*Quarterly report/),
    expect.stringMatching(/^Saved "deck.pptx".*Revenue by region/),
    expect.stringMatching(/Saved "merged.pdf".*2 pages/),
    expect.stringMatching(/Saved "tickets.zip"[^]*Median days: 4/),
  ]);

  const saved = (name) => saveFile(trefoil, name);
  const textOf = (name) => execFileSync('pdftotext', [join(trefoil.folder, name), '-'], { encoding: 'utf8' });
  convertWithLibreOffice(trefoil.folder, [await saved('sales.xlsx')], 'fods');
  expect(readFileSync(join(trefoil.folder, 'sales.fods'), 'utf8')).toMatch(
    /formula="of:=SUM\(\[\.D2:\.D3\]\)"[^>]*value="2020"/,
  );
  convertWithLibreOffice(trefoil.folder, [await saved('report.docx'), await saved('deck.pptx')], 'pdf');
  expect(textOf('report.pdf')).toMatch(/Quarterly report[^]*1140/);
  expect(readFileSync(join(trefoil.folder, 'report.pdf'), 'latin1')).toContain('/Subtype/Image');
  expect(textOf('deck.pdf')).toMatch(/Revenue by region[^]*APAC/);
  await saved('merged.pdf');
  expect(textOf('merged.pdf')).toMatch(/First part[^]*Second part/);
});

test('a chart of a table becomes a picture, which Claude is shown', async ({ trefoil, model }) => {
  await trefoil.launch();
  await trefoil.turn(
    'Go',
    run(
      'await files.write("sales.csv", "month,region,sum\\n2026-01-01,APAC,3\\n2026-02-01,APAC,5\\n2026-01-01,Europe and Africa,4\\n2026-02-01,Europe and Africa,2")',
    ),
  );
  const [, name] = /Table (\w+)/.exec(resultsIn(model.last)[0].text);
  const encoding = {
    x: { field: 'month', type: 'temporal' },
    y: { field: 'sum', type: 'quantitative' },
    color: { field: 'region' },
  };
  await trefoil.turn(
    'Draw',
    run(
      `await files.write("sales.png", await chart(${JSON.stringify({ title: 'Sales', data: { name }, mark: 'line', encoding })}))`,
    ),
  );
  expect(model.last.messages.at(-1).content[0].content.map(({ type }) => type)).toEqual(['text', 'image']);
  await trefoil.button(/^sales\.png Version/).click();
  await expect(trefoil.page.getByRole('img', { name: 'sales.png' })).toHaveJSProperty('naturalWidth', 1_200);
  await trefoil.inspect('script-chart');
});

test('a script that takes too much memory, or is stopped, is ended with its process', async ({
  trefoil,
  model,
}) => {
  await trefoil.launch();
  const before = await processes(trefoil);
  for (const grow of ['new Uint8Array(5e7).fill(1)', 'Array.from({ length: 1e6 }, Math.random)']) {
    await trefoil.turn('Go', run(`console.log("began"); const kept = []; for (;;) kept.push(${grow})`));
    expect(resultsIn(model.last)[0].text).toMatch(/limit of 1 GB of memory[^]*began/);
  }
  await trefoil.turn('Go', run('await new Promise(() => {})'));
  expect(resultsIn(model.last)[0].text).toContain('nothing will settle');
  await expect.poll(() => processes(trefoil)).toBe(before);
  model.script(run('for (;;);'));
  await trefoil.send('Spin');
  await expect.poll(() => processes(trefoil)).toBe(before + 1);
  await trefoil.button('Stop').click();
  await trefoil.finished('Stopped.');
  await expect.poll(() => processes(trefoil)).toBe(before);
});

test('a script’s own work is limited, even while it waits for a tool', async ({ trefoil, model }) => {
  test.setTimeout(300_000);
  const server = trefoil.scripted({ tools: [tool('close')] });
  await trefoil.launch({ servers: { desk: server.config } });
  const before = await processes(trefoil);
  model.script(run('tools.mcp__desk__close(); await null; for (;;);'), 'It was too slow.');
  await trefoil.send('Go');
  await expect(trefoil.dialog).toBeVisible();
  await expect.poll(() => processes(trefoil), { timeout: 280_000 }).toBe(before);
  await trefoil.answer('Deny');
  await trefoil.finished('It was too slow.');
  expect(resultsIn(model.last)[0].text).toMatch(/limit of 60 seconds of its own work[^]*1 denied/);
});

test('after a kill, Claude is told which calls ran, and none runs again', async ({ trefoil, model }) => {
  const server = trefoil.scripted({ tools: [tool('close'), tool('refund', { does: { hang: true } })] });
  await trefoil.launch({ servers: { desk: server.config }, settings: allowing('desk') });
  model.script(
    run(
      'for (const id of [1, 2]) await tools.mcp__desk__close({ id });\nawait tools.mcp__desk__refund({ id: 3 })',
    ),
  );
  await trefoil.send('Go');
  await expect.poll(() => server.calls()).toHaveLength(3);
  await trefoil.kill();
  const page = await trefoil.launch();
  await expect(page.getByText(/a script:.*refund/)).toBeVisible();
  await trefoil.turn('Where were we?');
  const sent = JSON.stringify(model.last.messages).replaceAll('\\"', '"');
  expect(sent).toContain('may or may not have taken effect: mcp__desk__refund {"id":3}');
  expect(sent).toContain('ran: mcp__desk__close {"id":2}');
  expect(server.calls()).toHaveLength(3);
});
