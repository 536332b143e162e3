import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { isSearch } from '#shared/servers/catalogue';
import { applyFields } from '../adding/fields';
import { parsePaste } from '../adding/paste';
import { searchRegistry } from './registry';
import { readServerJson } from './server-json';
import { searchShipped, shippedFor } from './shipped';
import { toConfig } from './to-config';

const convert = (rest: object) => toConfig(readServerJson({ name: 'com.example/weather-mcp', ...rest }));
const npm = { registryType: 'npm', identifier: 'weather', version: '1.2.0' };

async function registry(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

test('every shipped server can be added, and is found by its title', async () => {
  for (const { title, json } of searchShipped('')) {
    const { config } = toConfig(readServerJson(JSON.parse(json ?? '')));
    expect(await parsePaste(json ?? '', () => Promise.resolve({})), title).toMatchObject([
      { config: JSON.parse(JSON.stringify(config)) as object },
    ]);
    expect(shippedFor(title, {})?.title).toBe(title);
  }
  expect(searchShipped('jira mcp').map(({ title }) => title)).toEqual(['Atlassian']);
  expect(() => shippedFor('browser', {})).toThrow('Several');
  expect(shippedFor('playwright-mcp', {})).toBeUndefined();
});

test('only plain words are a search', () => {
  const words = ['notion', 'web search', 'Context7', 'GitHub', 'météo', 'sequential-thinking'];
  expect(words.filter(isSearch)).toEqual(words);
  const others = ['', 'npx', 'docker run x', 'https://a.example', '{"a"', './x', 'a\nb', 'x --key y', 'A=b'];
  expect([...others, 'ghp_abc', 'sk-ant-abc', 'a1b2c3d4', 'aBcDeFgHiJ'].filter(isSearch)).toEqual([]);
});

test('arguments and variables become fields, and an empty optional one is left out', () => {
  const packageArguments = [
    { type: 'named', name: '--units', default: 'metric' },
    { type: 'named', name: '--city', description: 'A city' },
    { type: 'positional', valueHint: 'dir', format: 'filepath', isRepeated: true, isRequired: true },
  ];
  const environmentVariables = [{ name: 'KEY', isSecret: true, isRequired: true }, { name: 'LEVEL' }];
  const { name, config, fields } = convert({
    packages: [{ ...npm, packageArguments, environmentVariables }],
  });
  const filled = applyFields(config, fields, { dir: ['/a', '/b'], KEY: ['k'] });
  expect(name).toBe('weather');
  expect(filled.config).toEqual({
    command: 'npx',
    args: ['-y', 'weather@1.2.0', '--units', 'metric', '/a', '/b'],
    env: { KEY: '${input:KEY}' },
  });
  expect([...filled.secrets]).toEqual([['KEY', 'k']]);
});

test('an image gets its variables, and no word twice', () => {
  const image = {
    registryType: 'oci',
    identifier: 'images.example/weather:2',
    version: '2',
    runtimeArguments: [{ value: 'run' }, { type: 'named', name: '--rm' }],
    environmentVariables: [{ name: 'MODE', value: 'fast' }],
  };
  const args = ['run', '-i', '--rm', '-e', 'MODE', 'images.example/weather:2'];
  expect(convert({ packages: [image] }).config.args).toEqual(args);
});

test('an address and its headers take variables', () => {
  const headers = [{ name: 'Authorization', value: 'Bearer {key}', isSecret: true }];
  const remote = { type: 'streamable-http', url: 'https://{team}.example', variables: { team: {} }, headers };
  const { config, fields } = convert({ remotes: [remote] });
  expect(config).toMatchObject({ headers: { Authorization: 'Bearer ${input:key}' } });
  expect(fields).toMatchObject([{ id: 'team', required: true }, { kind: 'secret' }]);
});

test.each([
  [{ ...npm, identifier: '--call=x' }, 'not the name of a package'],
  [{ ...npm, environmentVariables: [{ name: 'A', default: '${HOME}' }] }, '${HOME}'],
  [{ ...npm, registryType: 'mcpb' }, 'bundle'],
  [{ ...npm, transport: { type: 'sse' } }, 'listens on a port'],
  [{ registryType: 'npm' }, 'packages.0.identifier'],
])('refuses %j', (from, why) => expect(() => convert({ packages: [from] })).toThrow(why));

test('a registry is paged, without its deleted entries', async () => {
  const asked: unknown[] = [];
  const entry = (status: string) => ({
    server: { name: `com.example/${status}`, packages: [npm] },
    _meta: { 'io.modelcontextprotocol.registry/official': { status } },
  });
  const address = await registry(({ url }, response) => {
    asked.push(url);
    const servers = [...['active', 'deprecated', 'deleted'].map(entry), null];
    response.end(JSON.stringify({ servers, metadata: { nextCursor: 'two' } }));
  });
  const first = await searchRegistry(fetch, `${address}/`, { query: 'a&b' });
  expect(first).toMatchObject({ listings: [{ deprecated: false }, { deprecated: true }], next: 'two' });
  const second = await searchRegistry(fetch, `${address}/v0.1/servers`, { query: 'a', cursor: 'two' });
  expect(second.next).toBeUndefined();
  expect(asked).toEqual([
    '/v0.1/servers?search=a%26b&version=latest&limit=20',
    '/v0.1/servers?search=a&version=latest&limit=20&cursor=two',
  ]);
});

test.each<[string, RequestListener, number?]>([
  ['HTTP 503', (_, response) => response.writeHead(503).end()],
  ['as a registry does', (_, response) => response.end('<html>')],
  ['too large', (_, response) => response.end(' '.repeat(6_000_000))],
  ['in time', (_, response) => response.write('{'), 50],
])('a failed registry says “%s”', async (why, listener, timeout) => {
  await expect(searchRegistry(fetch, await registry(listener), { query: 'a' }, timeout)).rejects.toThrow(why);
});
