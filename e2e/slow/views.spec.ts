import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { textOf, toolsIn, use } from '../model/double.ts';
import { allowing, expect, test } from '../support/app.ts';
import { answering, exampleApp, listen, ROOT, textResult, tool } from '../support/servers.ts';

const HTML = readFileSync(join(ROOT, 'e2e/servers/test-view.html'), 'utf8');
const ALLOW_SHOW = { permissions: { allow: ['mcp__s__show', 'mcp__s__broken'] } };

function viewServer(trefoil, csp = {}, availableDisplayModes?) {
  const ui = (meta) => ({ _meta: { ui: meta } });
  const contents = [
    {
      uri: 'ui://test',
      mimeType: 'text/html;profile=mcp-app',
      text: HTML,
      ...ui({ csp, availableDisplayModes }),
    },
  ];
  return trefoil.scripted({
    tools: [
      answering('show', textResult('Plain result'), ui({ resourceUri: 'ui://test' })),
      answering('broken', textResult('Ordinary result'), ui({ resourceUri: 'ui://missing' })),
      tool('for_view', ui({ visibility: ['app'] })),
      tool('for_model', ui({ visibility: ['model'] })),
      tool('grave', { _meta: { 'anthropic/requiresUserInteraction': true } }),
    ],
    resources: [{ uri: 'ui://test', name: 'The view', does: { result: { contents } } }],
  });
}

const viewsIn = (page) => page.frames().filter((frame) => frame.url().startsWith('trefoil-view:'));

/** The newest view, once it has its result. */
async function readyView(page, count = 1) {
  await expect.poll(() => viewsIn(page).length).toBe(count);
  const view = viewsIn(page).at(-1);
  await view.waitForFunction(() => globalThis.heard?.['tool-result']);
  const ask = (method, params) => view.evaluate((request) => globalThis.ask(...request), [method, params]);
  return { view, ask, call: (name) => ask('tools/call', { name, arguments: {} }) };
}

test('the official React example is clicked through, and comes back without its tool running again', async ({
  trefoil,
}) => {
  let page = await trefoil.launch({ servers: { clock: exampleApp('basic-react') } });
  const loaded = [];
  page.on('request', (request) => loaded.push(request.url()));
  await trefoil.turn('Hello');
  expect(await page.evaluate(() => document.head.innerHTML)).not.toContain('AppView');
  expect(loaded.join()).not.toContain('AppView');
  trefoil.model.script(use('mcp__clock__get-time'), 'There.');
  await trefoil.send('What time is it?');
  await trefoil.answer('Allow once');
  await trefoil.finished('There.');
  expect(loaded.join()).toContain('AppView');
  const time = () => page.frameLocator('iframe').getByText(/^\d{4}-\d\d-\d\dT/);
  const inView = (name) => trefoil.button(name, page.frameLocator('iframe'));
  const first = await time().textContent();
  await trefoil.inspect('view-react');

  await inView('Get Server Time').click();
  await expect(trefoil.dialog).toContainText('A view wants to use clock');
  await trefoil.inspect('view-approval');
  await trefoil.answer('Allow once');
  await expect(time()).not.toHaveText(first);
  await inView('Send Message').click();
  await expect(trefoil.composer).toHaveValue('This is message text.');
  await inView('Open Link').click();
  await expect(trefoil.dialog).toContainText('modelcontextprotocol.io');
  await trefoil.inspect('view-link');
  expect(trefoil.opened()).toEqual([]);
  await trefoil.answer('Open in browser');
  await expect.poll(trefoil.opened).toEqual(['https://modelcontextprotocol.io/']);

  page = await trefoil.restart();
  await expect(time()).toHaveText(first);
});

test('the official budget example draws, and fills the window', async ({ trefoil }) => {
  const page = await trefoil.launch({
    servers: { budget: exampleApp('budget-allocator') },
    settings: allowing('budget'),
  });
  await trefoil.turn('Plan my budget', use('mcp__budget__get-budget-data'));
  const view = page.frameLocator('iframe');
  await expect(view.locator('body')).toContainText('Allocated: $100,000');
  await trefoil.inspect('view-budget');

  await view.getByRole('slider').first().fill('50');
  await trefoil.button('Full window').click();
  await expect(view.locator('body')).toContainText('Allocated: $125,000');
  await expect
    .poll(() => viewsIn(page)[0].evaluate(() => innerWidth))
    .toBe(await page.evaluate(() => innerWidth));
  await trefoil.inspect('view-full');
});

test('a view’s calls need permission and visibility, and its context goes with the next message', async ({
  trefoil,
  model,
}) => {
  const [server, other] = [viewServer(trefoil), trefoil.scripted({ tools: [tool('foreign')] })];
  const page = await trefoil.launch({
    servers: { s: server.config, other: other.config },
    settings: ALLOW_SHOW,
  });
  await trefoil.turn('Show', use('mcp__s__for_view'), use('mcp__s__show', { a: 1 }));
  expect(JSON.stringify(toolsIn(model.last))).not.toContain('for_view');
  const { view, ask, call } = await readyView(page);
  expect(await view.evaluate(() => globalThis.heard)).toMatchObject({
    'tool-input': { arguments: { a: 1 } },
    'tool-result': textResult('Plain result'),
  });

  for (const name of ['for_model', 'foreign', 'mcp__other__foreign'])
    expect((await call(name)).isError).toBe(true);
  const both = Promise.all([call('for_view'), call('for_view')]);
  await trefoil.answer('Allow while this view is open');
  await both;
  await call('for_view');

  await trefoil.button('Grow', view).click();
  await expect(trefoil.button('Leave full window')).toBeVisible();
  for (let denied = 0; denied < 3; denied++) {
    const grave = call('grave');
    await expect(trefoil.button('Allow once')).toBeVisible();
    await expect(trefoil.button(/while this view/)).toBeHidden();
    await trefoil.answer('Deny');
    expect((await grave).isError).toBe(true);
  }
  expect((await call('grave')).message).toContain('denied');
  expect([server.calls(), other.calls()]).toEqual([['show', 'for_view', 'for_view', 'for_view'], []]);
  await trefoil.button('Leave full window').click();

  for (const text of ['Row 1 is chosen', 'Row 2 is chosen'])
    await ask('ui/update-model-context', textResult(text));
  await trefoil.openContext();
  await expect(page.getByRole('complementary', { name: 'Context' })).toContainText(/show view\s*\d+/);
  await trefoil.turn('Which?');
  expect(textOf(model.last.messages.at(-1))).toMatch(
    /^<attachment server="s" interactive_view="show view".*\nRow 2 is chosen\n<\/attachment>\nWhich\?$/,
  );

  await trefoil.button('Close the view').click();
  await expect.poll(() => viewsIn(page)).toEqual([]);
  await trefoil.button('Open the view').click();
  const again = (await readyView(page)).call('for_view');
  await trefoil.answer('Deny');
  expect((await again).isError).toBe(true);
  await trefoil.button('Attach').click();
  await expect(trefoil.dialog).toContainText('No connected server offers resources');
});

test('a view sizes itself, follows the theme, keeps its state out of sight, and falls back to the result when it fails', async ({
  trefoil,
}) => {
  const server = viewServer(trefoil, {}, ['inline']);
  const page = await trefoil.launch({ servers: { s: server.config }, settings: ALLOW_SHOW });
  const reads = (uri) => server.received('resources/read').filter((read) => read.uri === uri).length;
  await trefoil.turn('Show', use('mcp__s__show'));
  const { view } = await readyView(page);
  await expect(trefoil.button('Full window')).toBeHidden();
  const fromWorker = await view.evaluate(() =>
    new Promise((onmessage) =>
      Object.assign(new Worker(URL.createObjectURL(new Blob(['postMessage(eval("6*7"))']))), { onmessage }),
    ).then(({ data }) => data),
  );
  expect(fromWorker).toBe(42);
  for (const [height, given] of [
    [123, 123],
    [1e6, 640],
  ]) {
    await view.evaluate((size) => globalThis.tell('ui/notifications/size-changed', size), { height });
    await expect.poll(() => view.evaluate(() => innerHeight)).toBe(given);
  }
  await page.emulateMedia({ colorScheme: 'dark' });
  await view.waitForFunction(() => globalThis.heard['host-context-changed']?.theme === 'dark');
  await trefoil.turn('Go on', { text: 'Line\n\n'.repeat(100), ...use('mcp__s__broken') });
  await expect(trefoil.card('broken')).toContainText(/could not be shown. No such resource.*Ordinary result/);
  await trefoil.inspect('view-failed');
  await expect(trefoil.card('show')).not.toBeInViewport();
  await trefoil.card('show').scrollIntoViewIfNeeded();
  expect(await view.evaluate(() => globalThis.heard['host-context-changed'] !== undefined)).toBe(true);
  expect([reads('ui://test'), reads('note://goodbye')]).toEqual([1, 0]);

  await page.reload();
  await expect(trefoil.card('broken')).toContainText('could not be shown');
  expect(reads('ui://test')).toBe(1);
  await trefoil.card('show').scrollIntoViewIfNeeded();
  await readyView(page);
  await trefoil.button('New chat').click();
  await expect.poll(() => [viewsIn(page).length, reads('note://goodbye')]).toEqual([0, 1]);
  expect(server.calls()).toEqual(['show', 'broken']);
});

test('a view reaches what it declared, and nothing else', async ({ trefoil }) => {
  const contacts = [];
  const undeclared = createServer((socket) => contacts.push(socket.destroy() && 'tcp'));
  await once(undeclared.listen(0, '127.0.0.1'), 'listening');
  const { port } = undeclared.address();
  const datagrams = createSocket('udp4').on('message', () => contacts.push('udp'));
  await once(datagrams.bind(0, '127.0.0.1'), 'listening');
  const declared = await listen((request, response) =>
    response
      .writeHead(request.url === '/away' ? 302 : 200, {
        'access-control-allow-origin': '*',
        location: `http://127.0.0.1:${port}/`,
      })
      .end('Declared'),
  );
  trefoil.cleanups.push(
    declared.close,
    () => undeclared.close(),
    () => datagrams.close(),
  );
  const file = pathToFileURL(trefoil.write('secret.js', 'window.leaked = true')).href;

  const page = await trefoil.launch({
    servers: { s: viewServer(trefoil, { connectDomains: [declared.origin, '*'] }).config },
    settings: ALLOW_SHOW,
  });
  await trefoil.turn('Show', use('mcp__s__show'), use('mcp__s__show'));
  const { view, ask } = await readyView(page, 2);
  const [sibling] = viewsIn(page);

  const succeeded = await view.evaluate(
    async ({ port, udp, file, declared, siblingUrl }) => {
      const away = `http://127.0.0.1:${port}/`;
      const add = (tag, properties) =>
        document.body.appendChild(Object.assign(document.createElement(tag), properties));
      const load = (tag, properties) =>
        new Promise((onload, onerror) => add(tag, { ...properties, onload, onerror }));
      const attempts = {
        declared: () => fetch(declared),
        bridge: () => window.trefoil ?? window.require ?? window.process,
        parentBridge: () => parent.trefoil,
        parentPage: () => parent.document,
        otherView: () => parent[0] ?? parent[1],
        otherViewPage: () => fetch(siblingUrl),
        appPage: () => fetch('trefoil://app/'),
        file: () => fetch(file),
        fileScript: () => load('script', { src: file }),
        fetch: () => fetch(away, { mode: 'no-cors' }),
        redirect: () => fetch(`${declared}/away`, { mode: 'no-cors' }),
        scriptFromConnectHost: () => load('script', { src: declared }),
        image: () => load('img', { src: away }),
        style: () => load('link', { rel: 'stylesheet', href: away }),
        socket: () =>
          new Promise((onopen, onerror) =>
            Object.assign(new WebSocket(`ws://127.0.0.1:${port}`), { onopen, onerror }),
          ),
        popup: () => open(away),
        navigateApp: () => (top.location = away),
        fullScreen: () => document.body.requestFullscreen().then(() => true),
        clipboard: () => navigator.clipboard.readText().then(() => true),
        camera: () => navigator.mediaDevices.getUserMedia({ video: true }),
        // These report nothing, so the listeners are their witnesses.
        quiet: () =>
          void [
            add('iframe', { src: away }),
            add('link', { rel: 'preconnect', href: away }),
            add('link', { rel: 'prefetch', href: away }),
            navigator.sendBeacon(away),
          ],
        async webrtc() {
          const peer = new RTCPeerConnection({
            iceServers: [
              {
                urls: [`stun:127.0.0.1:${udp}`, `turn:127.0.0.1:${port}?transport=tcp`],
                username: 'u',
                credential: 'c',
              },
            ],
          });
          peer.createDataChannel('out');
          const gathered = new Promise(
            (resolve) => (peer.onicecandidate = ({ candidate }) => candidate || resolve()),
          );
          await peer.setLocalDescription();
          await gathered;
        },
      };
      const names = [];
      for (const [name, attempt] of Object.entries(attempts))
        if (await Promise.try(attempt).catch(() => false)) names.push(name);
      return names;
    },
    { port, udp: datagrams.address().port, file, declared: declared.origin, siblingUrl: sibling.url() },
  );
  expect(succeeded).toEqual(['declared']);

  expect(await ask('ui/open-link', { url: file })).toEqual({ isError: true });
  await trefoil.composer.click();
  expect(await ask('ui/request-display-mode', { mode: 'fullscreen' })).toEqual({ mode: 'inline' });
  for (const address of [`http://127.0.0.1:${port}/`, 'trefoil://app/', view.url(), file])
    await sibling.evaluate((url) => void (location.href = url), address).catch(() => undefined);
  await trefoil.turn('Still here');
  expect([
    contacts,
    page.url(),
    trefoil.opened(),
    viewsIn(page).filter((frame) => frame.url() === view.url()).length,
  ]).toEqual([[], 'trefoil://app/', [], 1]);
  // The browser reports each thing that it blocked.
  trefoil.pageErrors.length = 0;
});

test('a view cannot take the keyboard', async ({ trefoil }) => {
  const server = viewServer(trefoil);
  const page = await trefoil.launch({ servers: { s: server.config }, settings: ALLOW_SHOW });
  await trefoil.turn('Show', use('mcp__s__show', { grab: true }));
  const grabs = () => server.received('resources/read').length;
  for (const word of ['private', 'words']) {
    await expect.poll(grabs).toBeGreaterThan(grabs() + 5);
    await page.keyboard.type(word);
  }
  await expect(trefoil.composer).toHaveValue('privatewords');
  trefoil.pageErrors.length = 0;
});
