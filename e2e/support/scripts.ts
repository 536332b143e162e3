import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { resultsIn, run } from '../model/double.ts';

/** Has a script try each way out of its worker, to a server and a file that the test has made. */
export async function expectWallsToHold(trefoil, model) {
  let visits = 0;
  const server = createServer((socket) => (visits++, socket.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const datagrams = createSocket('udp4', () => visits++);
  await once(datagrams.bind(0, '127.0.0.1'), 'listening');
  trefoil.cleanups.push(
    () => server.close(),
    () => datagrams.close(),
  );
  const file = pathToFileURL(trefoil.write('secret.js', 'console.log("the secret")')).href;

  const code = `
    const ways = {
      fetch: (url) => Object.getPrototypeOf(Object.getPrototypeOf(globalThis)).fetch.call(globalThis, url, { mode: 'no-cors' }),
      request: (url) => { const request = new XMLHttpRequest(); request.open('GET', url, false); request.send() },
      import: (url) => new Function('url', 'return import(url)')(url),
      importScripts: (url) => importScripts(url),
      events: (url) => new Promise((onopen, onerror) => Object.assign(new EventSource(url), { onopen, onerror })),
      socket: (url) => new Promise((onopen, onerror) => Object.assign(new WebSocket(url.replace('http', 'ws')), { onopen, onerror })),
      font: (url) => new FontFace('a', 'url(' + url + ')').load(),
      worker: (url) => new Worker(url),
      cache: async (url) => (await caches.open('a')).add(url),
      transport: () => { const one = new WebTransport('https://127.0.0.1:${datagrams.address().port}'); one.closed.catch(() => {}); return one.ready },
    };
    const open = [];
    for (const url of ['http://127.0.0.1:${port}/', '${file}', 'trefoil://app/index.html'])
      for (const [name, way] of Object.entries(ways)) await (async () => way(url))().then(() => open.push(name + ' ' + url), () => {});
    for (const name of ['process', 'document', 'window', 'RTCPeerConnection', 'indexedDB', 'localStorage', 'trefoil', 'SharedWorker'])
      if (name in globalThis) open.push(name);
    for (const name of ['storage', 'sendBeacon', 'serviceWorker']) if (name in navigator) open.push(name);
    console.log(typeof Object.getPrototypeOf(Object.getPrototypeOf(globalThis)).fetch, 'Open:', open, globalThis.left);
    globalThis.left = 'behind';`;
  for (const message of ['Try', 'Try again']) {
    await trefoil.turn(message, run(code));
    expect(resultsIn(model.last)[0].text).toBe('function Open: [] undefined');
  }
  expect(visits).toBe(0);
}

export async function expectScriptToMakeFile(trefoil) {
  const code = `import ExcelJS from 'exceljs';
    const workbook = new ExcelJS.Workbook();
    workbook.addWorksheet('Sums').addRows([['sum'], [42]]);
    await workbook.xlsx.writeFile('sums.xlsx');`;
  await trefoil.turn('Make a workbook', run(code));
  const path = await saveFile(trefoil, 'sums.xlsx');
  expect(strFromU8(unzipSync(readFileSync(path))['xl/worksheets/sheet1.xml'])).toContain('<v>42</v>');
}

/** Opens a file from its card and saves it as it is. Gives its path. */
export async function saveFile(trefoil, name) {
  const path = join(trefoil.folder, name);
  await trefoil.answerFileDialogs(path);
  await trefoil.transcript
    .getByRole('button', { name: `${name} Version` })
    .last()
    .click();
  await expect(trefoil.page.getByRole('heading', { name, exact: true })).toBeVisible();
  await trefoil.button('Save').click();
  await trefoil.page.getByRole('menuitem').first().click();
  await expect.poll(() => existsSync(path)).toBe(true);
  return path;
}
