import { expect, onTestFinished, test } from 'vitest';
import { LIMITS } from '#shared/base/limits';
import { listen } from '../../../e2e/support/servers.ts';
import { loadIcon } from './load-icon';

const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);
const data = (bytes, type = 'image/png') => `data:${type};base64,${Buffer.from(bytes).toString('base64')}`;
const svg = (inside = '') => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8">${inside}</svg>`;
const load = (src, source = {}) => loadIcon([{ src }], { theme: 'light', fetch, ...source });

test('a data icon is typed by its bytes, and the theme’s own comes first', async () => {
  expect(await load(data(PNG, 'text/html'))).toBe(data(PNG));
  expect(await load(`data:image/svg+xml,${encodeURIComponent(svg())}`)).toBe(data(svg(), 'image/svg+xml'));
  const icons = [
    { src: data(svg()), theme: 'light' },
    { src: 'nonsense', theme: 'dark' },
    { src: data(PNG) },
  ];
  expect(await loadIcon(icons, { theme: 'dark', fetch })).toBe(data(PNG));
});

test('what is no image, too large or active is refused', async () => {
  const wide = Buffer.from(PNG);
  wide.writeUInt32BE(30_000, 16);
  const heavy = Buffer.concat([PNG, Buffer.alloc(LIMITS.serverIconBytes)]);
  for (const bytes of ['<html>', '', wide, heavy, svg('<script/>'), svg('<use href="#a"/>')])
    expect(await load(data(bytes))).toBeNull();
});

test('only a remote server’s own https origin is asked, with no credentials and no redirect', async () => {
  const asked = [];
  const server = await listen((request, response) => {
    asked.push([request.url, request.headers.authorization, request.headers.cookie].join(''));
    if (request.url === '/moved') response.writeHead(302, { location: '/icon' });
    response.end(PNG);
  });
  onTestFinished(server.close);
  const own = server.origin.replace('http:', 'https:');
  const withoutTls = (url, init) => fetch(server.origin + url.pathname, init);
  const remote = { address: `${own}/mcp`, fetch: withoutTls };
  expect(await load(`${own}/icon`, remote)).toBe(data(PNG));
  expect(await load(`${own}/moved`, remote)).toBeNull();
  expect(await load(`${own}/icon`, { fetch: withoutTls })).toBeNull();
  expect(await load(`${own.replace('127.0.0.1', 'localhost')}/icon`, remote)).toBeNull();
  expect(await load(`${own.replace('//', '//me:secret@')}/icon`, remote)).toBeNull();
  expect(await load(`${server.origin}/icon`, { ...remote, address: server.origin })).toBeNull();
  expect(asked).toEqual(['/icon', '/moved']);
});
