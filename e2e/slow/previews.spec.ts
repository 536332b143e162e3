import { execFileSync } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { use } from '../model/double.ts';
import { expect, test } from '../support/app.ts';

const fence = (info, code) =>
  `\`\`\`${info}\n${typeof code === 'string' ? code : JSON.stringify(code)}\n\`\`\`\n\n`;
const card = (trefoil, name) => trefoil.transcript.getByRole('group', { name, exact: true }).last();
const inside = (place) => place.frameLocator('iframe');
const processes = (trefoil) =>
  trefoil.inMain(({ app }) => app.getAppMetrics().filter(({ type }) => type === 'Tab').length);

async function reply(trefoil, text, ...before) {
  trefoil.model.script(
    ...before,
    (request) => `${typeof text === 'string' ? text : text(request)}Shown ${request.messages.length}.`,
  );
  const count = trefoil.model.requests.length;
  await trefoil.send('Show me');
  await expect.poll(() => trefoil.model.requests.length).toBe(count + before.length + 1);
  await trefoil.finished(`Shown ${trefoil.model.last.messages.length}.`);
}

/** Until then the page's policy refuses its script, which is logged. */
async function runScripts(trefoil) {
  await expect.poll(() => trefoil.pageErrors.join()).toContain('inline script');
  trefoil.pageErrors.length = 0;
  await trefoil.button('Run scripts').click();
}

async function saved(trefoil, place, format) {
  const path = join(trefoil.folder, crypto.randomUUID());
  await trefoil.answerFileDialogs(path);
  await trefoil.button(/^Save/, place).click();
  if (format) await trefoil.page.getByRole('menuitem', { name: format }).click();
  await expect.poll(() => existsSync(path) && readFileSync(path).length).toBeGreaterThan(0);
  return readFileSync(path, 'latin1');
}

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

test('a preview reaches neither a loopback server nor the app’s page', async ({ trefoil }) => {
  const contacts = [];
  const server = createServer((socket) => contacts.push(socket.destroy() && 'tcp'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const udp = createSocket('udp4').on('message', () => contacts.push('udp'));
  await once(udp.bind(port, '127.0.0.1'), 'listening');
  trefoil.cleanups.push(
    () => server.close(),
    () => udp.close(),
  );
  const away = `http://127.0.0.1:${port}/`;
  const page = await trefoil.launch();

  await reply(trefoil, fence('vega-lite', { data: { url: away }, mark: 'bar' }));
  await expect(card(trefoil, 'Chart')).toContainText('a preview has no network');
  await reply(
    trefoil,
    fence('svg', `<svg viewBox="0 0 9 9"><image href="${away}" width="9" height="9"/></svg>`),
  );
  await expect(inside(card(trefoil, 'Picture')).getByRole('img')).toBeVisible();

  async function attempts(away, port) {
    const tries = {
      fetch: () => fetch(away, { mode: 'no-cors' }),
      socket: () =>
        new Promise((onopen, onerror) =>
          Object.assign(new WebSocket(`ws://127.0.0.1:${port}`), { onopen, onerror }),
        ),
      app: () => fetch('trefoil://app/'),
      page: () => parent.document.title,
      bridge: () => (window.trefoil ?? parent.trefoil).request,
      top: () => (top.location = away),
      popup: () => open(away).closed,
    };
    const reached = [];
    for (const [name, attempt] of Object.entries(tries))
      await Promise.resolve()
        .then(attempt)
        .then(
          () => reached.push(name),
          () => undefined,
        );
    const urls = [`stun:127.0.0.1:${port}`, `turn:127.0.0.1:${port}?transport=tcp`];
    const peer = new RTCPeerConnection({ iceServers: [{ urls, username: 'a', credential: 'b' }] });
    peer.createDataChannel('');
    await peer.setLocalDescription();
    await new Promise((resolve) => (peer.onicecandidate = ({ candidate }) => candidate || resolve()));
    navigator.sendBeacon(away);
    document.forms[0].submit();
    location.href = away;
    document.querySelector('p').textContent = `Reached: [${reached}]`;
  }
  const links = ['stylesheet', 'preconnect', 'prefetch'].map((rel) => `<link rel="${rel}" href="${away}">`);
  const html = `<meta http-equiv="refresh" content="0; url=${away}">${links.join('')}
    <style>@font-face { font-family: f; src: url(${away}) } p { font-family: f; background: url(${away}) }</style>
    <p>No script has run</p><a href="${away}">Leave</a><img src="${away}"><iframe src="${away}"></iframe>
    <form action="${away}"></form><script>(${attempts})('${away}', ${port})</script>`;
  await reply(trefoil, fence('html', html));
  const preview = card(trefoil, 'Page');
  await expect(preview).toContainText(`It asks for ${away}`);
  await inside(preview).getByText('Leave').click({ noWaitAfter: true });
  await expect(inside(preview).locator('p')).toHaveText('No script has run');
  await trefoil.button('Run scripts').click();
  await expect(inside(preview).locator('p')).toHaveText('Reached: []');

  expect(contacts).toEqual([]);
  expect(page.url()).toBe('trefoil://app/');
  // Each refusal is logged.
  trefoil.pageErrors.length = 0;
});

test('a page that hangs is ended, and only previews in sight have a process', async ({ trefoil }) => {
  await trefoil.launch();
  await reply(trefoil, fence('html', '<p>Calm</p>').repeat(40));
  await expect(inside(card(trefoil, 'Page')).getByText('Calm')).toBeVisible();
  expect(await processes(trefoil)).toBeLessThan(15);

  await trefoil.button('New chat').first().click();
  await expect.poll(() => processes(trefoil)).toBe(1);
  await reply(trefoil, fence('html', '<script>while (true);</script>'));
  await runScripts(trefoil);
  await reply(trefoil, fence('mermaid', 'flowchart LR\n  Still --> Drawn'));
  await expect(inside(card(trefoil, 'Diagram')).getByText('Drawn')).toBeVisible();
  await expect(card(trefoil, 'Page')).toContainText('did not respond', { timeout: 30_000 });
  await expect.poll(() => processes(trefoil), { timeout: 30_000 }).toBe(2);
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

  const profile = `-env:UserInstallation=file://${trefoil.folder}/office`;
  execFileSync('soffice', [
    profile,
    '--headless',
    '--convert-to',
    'pdf',
    '--outdir',
    info.outputPath(),
    ...files,
  ]);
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

test('a running page keeps its state, saves, copies, and leaves nothing on the disk', async ({ trefoil }) => {
  const page = await trefoil.launch();
  const html = `<input><button id="save">Export</button><button id="copy">Take</button><p></p><script>
    const field = document.querySelector('input'), say = (text) => (document.querySelector('p').textContent = text);
    function offer() {
      const href = URL.createObjectURL(new Blob([localStorage.getItem('note')]));
      Object.assign(document.createElement('a'), { href, download: 'note.txt' }).click();
      URL.revokeObjectURL(href);
    }
    field.oninput = () => {
      localStorage.note = sessionStorage.note = field.value;
      const opening = indexedDB.open('notes');
      opening.onupgradeneeded = () => opening.result.createObjectStore('notes').put(field.value, 1);
      opening.onsuccess = () => say('Stored');
    };
    save.onclick = offer;
    copy.onclick = () => navigator.clipboard.writeText(field.value);
    offer();
    navigator.clipboard.writeText('unasked').catch(() => say('Not copied'));
  </script>`;
  await reply(trefoil, fence('html', html));
  const preview = card(trefoil, 'Page');
  await runScripts(trefoil);
  await expect(preview).toContainText('without a click');
  await expect(inside(preview).locator('p')).toHaveText('Not copied');
  await inside(preview).locator('input').fill('quince-marmalade');
  await expect(inside(preview).locator('p')).toHaveText('Stored');
  await reply(trefoil, 'Line\n\n'.repeat(120));
  await expect(preview).not.toBeInViewport();
  await preview.scrollIntoViewIfNeeded();
  await expect(inside(preview).locator('input')).toHaveValue('quince-marmalade');

  const path = join(trefoil.folder, 'note.txt');
  await trefoil.answerFileDialogs(path);
  await inside(preview).getByText('Export').click();
  await expect.poll(() => existsSync(path) && readFileSync(path, 'utf8')).toBe('quince-marmalade');
  await inside(preview).getByText('Take').click();
  await expect.poll(() => trefoil.inMain(({ clipboard }) => clipboard.readText())).toBe('quince-marmalade');

  await trefoil.button('Open beside the chat', preview).click();
  const panel = page.getByRole('complementary', { name: 'Panel' });
  await expect(inside(panel).locator('input')).toHaveValue('quince-marmalade');
  await expect(trefoil.button('Stop scripts', panel)).toBeVisible();
  await expect(preview.getByText('Shown beside the chat')).toBeVisible();
  await trefoil.button('Close the panel').click();
  await expect(inside(preview).locator('input')).toHaveValue('quince-marmalade');

  await trefoil.button('New chat').first().click();
  await expect.poll(() => trefoil.filesHolding('quince-marmalade')).toEqual([]);
  await trefoil.app.close();
  expect(trefoil.filesHolding('quince-marmalade')).toEqual([]);
  trefoil.write('home/profile/Local Storage/leveldb/left.txt', 'quince-marmalade');
  await trefoil.launch();
  expect(trefoil.filesHolding('quince-marmalade')).toEqual([]);
});

test('a page that takes too much memory is ended', async ({ trefoil }) => {
  await trefoil.launch();
  const script =
    'const held = []; setInterval(() => held.length < 18 && held.push(new Uint8Array(5e7).fill(1)), 50)';
  await reply(trefoil, fence('html', `<script>${script}</script>`));
  await runScripts(trefoil);
  await expect(card(trefoil, 'Page')).toContainText('more than 750 MB of memory', { timeout: 30_000 });
  await expect.poll(() => processes(trefoil)).toBe(1);
});

test('a form without scripts keeps what was typed, and its link saves a file', async ({ trefoil }) => {
  await trefoil.launch();
  await reply(trefoil, fence('html', '<input><a download="a.csv" href="data:text/csv,a;b">Get</a>'));
  const preview = card(trefoil, 'Page');
  await inside(preview).locator('input').fill('kept');
  await reply(trefoil, 'Line\n\n'.repeat(120));
  await expect(preview).not.toBeInViewport();
  await preview.scrollIntoViewIfNeeded();
  await expect(inside(preview).locator('input')).toHaveValue('kept');
  const path = join(trefoil.folder, 'a.csv');
  await trefoil.answerFileDialogs(path);
  await inside(preview).getByText('Get').click();
  await expect.poll(() => existsSync(path) && readFileSync(path, 'utf8')).toBe('a;b');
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
