// A server that reads, writes and fetches what it is asked to, for the tests of the sandbox. It needs no packages.
import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

const tools = {
  read: ({ path }) => readFileSync(path, 'utf8'),
  write: ({ path }) => writeFileSync(path, 'written') ?? 'done',
  variable: ({ name }) => process.env[name],
  fetch: ({ url, direct, strict }) =>
    new Promise((resolve, reject) => {
      const { hostname, port, username, password } = new URL(process.env.HTTP_PROXY);
      const headers = {
        'proxy-authorization': `Basic ${btoa(decodeURIComponent(`${username}:${password}`))}`,
      };
      const target = direct ? url : { hostname, port, path: url, headers };
      get(target, (reply) => {
        const code = `HTTP ${reply.statusCode}`;
        if (reply.statusCode === 200) resolve(text(reply));
        else if (strict) reject({ code });
        else resolve(code);
      }).on('error', reject);
    }),
};

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'errands', version: '1' },
  }),
  'tools/list': () => ({
    tools: Object.keys(tools).map((name) => ({ name, inputSchema: { type: 'object' } })),
  }),
  async 'tools/call'({ name, arguments: args }) {
    try {
      return { content: [{ type: 'text', text: await tools[name](args) }] };
    } catch (error) {
      return { content: [{ type: 'text', text: `failed: ${error.code}` }], isError: true };
    }
  },
};

createInterface(process.stdin).on('line', async (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  const answer = methods[method]
    ? { result: await methods[method](params) }
    : { error: { code: -32601, message: 'No such method' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
});
