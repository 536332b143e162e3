import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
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
  await trefoil.button('Run scripts').click();
  await reply(trefoil, fence('mermaid', 'flowchart LR\n  Still --> Drawn'));
  await expect(inside(card(trefoil, 'Diagram')).getByText('Drawn')).toBeVisible();
  await expect(card(trefoil, 'Page')).toContainText('did not respond', { timeout: 30_000 });
  await expect.poll(() => processes(trefoil), { timeout: 30_000 }).toBe(2);
});
