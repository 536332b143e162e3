import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { use } from '../model/double.ts';
import { expect, test } from '../support/app.ts';
import { card, fence, inside, reply } from '../support/previews.ts';

const processes = (trefoil) =>
  trefoil.inMain(({ app }) => app.getAppMetrics().filter(({ type }) => type === 'Tab').length);

/** Until then the page's policy refuses its script, which is logged. */
async function runScripts(trefoil) {
  await expect.poll(() => trefoil.pageErrors.join()).toContain('inline script');
  trefoil.pageErrors.length = 0;
  await trefoil.button('Run scripts').click();
}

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

test('a page that is a file keeps running behind the panel’s other tabs', async ({ trefoil }) => {
  const page = await trefoil.launch();
  const text = '<input><script>document.title = 1</script>';
  await trefoil.turn('A page', use('trefoil_file', { action: 'write', name: 'p.html', text }));
  const panel = page.getByRole('complementary', { name: 'Panel' });
  await runScripts(trefoil);
  await expect(trefoil.button('Stop scripts', panel)).toBeVisible();
  await expect
    .poll(() =>
      inside(panel)
        .locator('html')
        .evaluate(() => document.title)
        .catch(String),
    )
    .toBe('1');
  await inside(panel).locator('input').fill('quince');
  await trefoil.button('Edit', panel).click();
  await expect(panel.locator('[data-editor]')).toBeVisible();
  await trefoil.button('Read', panel).click();
  await expect(inside(panel).locator('input')).toHaveValue('quince');
});
