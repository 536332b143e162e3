import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { convertWithLibreOffice } from '../support/libreoffice.ts';
import { use } from '../model/double.ts';
import { expect, test } from '../support/app.ts';
import { card, fence, inside, reply, saved } from '../support/previews.ts';

test('each kind is drawn, follows the theme, and is saved', async ({ trefoil, model }) => {
  const page = await trefoil.launch();
  const loaded = [];
  page.on('request', (request) => loaded.push(request.url()));
  await page.reload();
  await reply(trefoil, fence('python', 'print(1)'));
  expect(await saved(trefoil, trefoil.transcript)).toBe('print(1)\n');
  expect(loaded.filter((url) => /preview|mermaid|chart/i.test(url))).toEqual([]);

  await reply(trefoil, fence('mermaid', 'flowchart LR\n  A[Order] -->|paid| B(Ship)'));
  const diagram = card(trefoil, 'Diagram');
  await expect(inside(diagram).getByText('Ship')).toBeVisible();
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(inside(diagram).locator('svg')).toHaveCSS('background-color', 'rgb(25, 25, 24)');
  expect(await saved(trefoil, diagram, 'SVG')).toMatch(/^<svg.*Ship/s);
  expect(await saved(trefoil, diagram, 'PNG')).toMatch(/^.PNG/);

  await reply(
    trefoil,
    fence('svg', '<svg viewBox="0 0 90 40"><title>Salt & pepper</title><circle r="9"/></svg>'),
  );
  await expect(inside(card(trefoil, 'Picture')).getByAltText('Salt & pepper')).toBeVisible();

  const rows = Array.from({ length: 9_000 }, (_, n) => `${n},${['Bonn', 'Ulm'][n % 2]},${1 + (n % 2)}`);
  await trefoil.answerFileDialogs(trefoil.write('sales.csv', ['id,town,amount', ...rows].join('\n')));
  await trefoil.button('Attach').click();
  await trefoil.button(/file/i, trefoil.dialog).click();
  await expect(trefoil.button('Use every row')).toBeVisible();
  const named = (prefix, request) => new RegExp(`${prefix}_[\\da-f]{8}`).exec(JSON.stringify(request))[0];
  const encoding = { x: { field: 'town' }, y: { field: 'total', type: 'quantitative' } };
  await reply(
    trefoil,
    (request) =>
      fence('vega-lite', { title: 'Sales', data: { name: named('result', request) }, mark: 'bar', encoding }),
    (request) =>
      use('trefoil_query', {
        sql: `SELECT town, sum(amount) AS total FROM ${named('sales', request)} GROUP BY 1`,
      }),
  );
  const chart = card(trefoil, 'Chart');
  await expect(inside(chart).getByLabel('town: Ulm; total: 9000')).toBeVisible();
  await trefoil.button('Data', chart).click();
  await expect(chart.getByRole('row', { name: 'Bonn 4500' })).toBeVisible();
  await trefoil.button('Open beside the chat', chart).click();
  const panel = page.getByRole('complementary', { name: 'Panel' });
  await expect(inside(panel).getByLabel('town: Ulm; total: 9000')).toBeVisible();
  expect(await saved(trefoil, panel, 'SVG')).toContain('>Sales<');
  await trefoil.button('Close the panel').click();

  await reply(trefoil, fence('vega-lite', { data: { name: 'nothing' }, mark: 'bar' }));
  await expect(card(trefoil, 'Chart')).toContainText(/could not be shown.*nothing.*"mark"/s);
  await trefoil.button('Ask Claude to fix it').click();
  await expect
    .poll(() => JSON.stringify(model.last.messages.at(-1)))
    .toMatch(/Please fix the chart.*no such table/);
});

const slices = Array.from({ length: 15 }, (_, n) => `"Part ${n}" : ${n === 3 ? 0.01 : 5 + n}`);
const DIAGRAMS = {
  flow: 'flowchart LR\n subgraph Shop\n A[Order from a customer who lives a long way off] -->|paid| B{Stock?}\n end\n B -.-> C[(Ship)]',
  sequence: 'sequenceDiagram\n autonumber\n Ann->>Ship: Hello\n Note over Ship: Thinks\n Ship-->>Ann: Done',
  classes: 'classDiagram\n Boat <|-- Ship\n Boat : +int length\n Boat : +sail()',
  labels: 'flowchart LR\n A["<b>Ship</b><br>it"] --> B\n style A fill:#fdd,stroke:#900',
  gantt: 'gantt\n dateFormat YYYY-MM-DD\n section Work\n Build :a, 2025-01-01, 9d\n Ship :crit, after a, 5d',
  mind: 'mindmap\n root((Ship))\n  Hull\n   Keel\n  Sails',
  pie: `pie title Ship\n${slices.join('\n')}`,
};

test('a saved diagram keeps its colours and words in LibreOffice', async ({ trefoil }, info) => {
  test.slow();
  await trefoil.launch();
  const files = [];
  for (const [name, code] of Object.entries(DIAGRAMS)) {
    await reply(trefoil, fence('mermaid', code));
    await expect(inside(card(trefoil, 'Diagram')).getByText('Ship').first()).toBeVisible();
    const svg = await saved(trefoil, card(trefoil, 'Diagram'), 'SVG');
    expect(svg).not.toMatch(/var\(|<foreignObject|<style/);
    files.push(info.outputPath(`${name}.svg`));
    writeFileSync(files.at(-1), svg, 'latin1');
  }
  const fills = (selector) =>
    inside(card(trefoil, 'Diagram'))
      .locator(selector)
      .evaluateAll((all) => all.map((each) => getComputedStyle(each).fill));
  const keys = await fills('.legend rect');
  expect(new Set(keys).size).toBe(15);
  expect(await fills('path.pieCircle')).toEqual(keys.toSpliced(3, 1));

  convertWithLibreOffice(trefoil.folder, files, 'pdf', info.outputPath());
  for (const file of files)
    expect(execFileSync('pdftotext', [file.replace(/svg$/, 'pdf'), '-']).toString()).toContain('Ship');
});

test('a faulty picture says what is wrong, and one without a viewBox is whole', async ({ trefoil }) => {
  await trefoil.launch();
  const picture = card(trefoil, 'Picture');
  const copies = Array.from(
    { length: 6 },
    (_, n) => `<g id="g${n + 1}">${`<use href="#g${n}"/>`.repeat(8)}</g>`,
  );
  for (const [code, said] of [
    ['<svg viewBox="0 0 9 9"><rect width="9" hei', 'cut off'],
    ['<svg viewBox="0 0 9 9"><rect width="9 height="9"/></svg>', /could not be shown.*not valid SVG.*line 1/],
    ['<svg viewBox="0 0 9 9"><g><circle r="4"/></svg>', /not valid SVG.*mismatch/],
    ['<svg viewBox="0 0 9 9"></svg>', 'draws nothing'],
    [`<svg><circle id="g0" r="4"/>${copies.join('')}</svg>`, '200,000 shapes'],
  ]) {
    await reply(trefoil, fence('svg', code));
    await expect(picture).toContainText(said);
  }
  await reply(
    trefoil,
    fence(
      'svg',
      '<svg width="100%"><text>A & B</text><rect x="500" y="300" width="100" height="100"/></svg>',
    ),
  );
  await expect(inside(picture).getByRole('img')).toHaveJSProperty('naturalWidth', 608);
  await expect(picture).not.toContainText('not valid');
});

test('a chart of 24 categories has 24 colours', async ({ trefoil }) => {
  await trefoil.launch();
  const values = Array.from({ length: 24 }, (_, n) => ({ kind: `Kind ${n}`, size: 1 }));
  const encoding = { theta: { field: 'size', type: 'quantitative' }, color: { field: 'kind' } };
  await reply(trefoil, fence('vega-lite', { data: { values }, mark: 'arc', encoding }));
  const arcs = inside(card(trefoil, 'Chart')).locator('.mark-arc path');
  await expect(arcs).toHaveCount(24);
  expect(new Set(await arcs.evaluateAll((all) => all.map((arc) => arc.getAttribute('fill')))).size).toBe(24);
});
