import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { interpretServer } from '../../config/server-config';
import { expandVariables } from '../../config/variables';
import { applyFields } from '../fields';
import { serversInFile } from '../imports';
import { parseEdit, parsePaste } from '../paste';

const env = async () => process.env;
const URL = 'https://tides.test/mcp';
const LOCAL = { command: 'npx', args: ['-y', 'tides'], env: { UNITS: 'm' } };
const json = JSON.stringify;
const escaped = (value) => encodeURIComponent(json(value));
const NAMED = { name: 'tides', ...LOCAL };

async function only(text) {
  const found = await parsePaste(text, env);
  expect(found).toHaveLength(1);
  return { ...found[0], ...interpretServer(found[0].name, found[0].config) };
}

test.each([
  '# Codex\n[mcp_servers.tides]\ncommand = "npx"\nargs = ["-y", "tides"]\n[mcp_servers.tides.env]\nUNITS = "m"',
  'extensions:\n  developer:\n    type: builtin\n  tides:\n    cmd: npx\n    args: [-y, tides]\n    envs: {UNITS: m}',
  'name: Mine\nmcpServers:\n  - name: tides\n    command: npx\n    args: [-y, tides]\n    env:\n      UNITS: m',
  json({ context_servers: { tides: { command: { path: 'npx', args: LOCAL.args, env: LOCAL.env } } } }),
  json({ mcp: { tides: { type: 'local', command: ['npx', '-y', 'tides'], environment: LOCAL.env } } }),
  `"amp.mcpServers": ${json({ tides: LOCAL })}`,
  `Install it:\n\`\`\`sh\nnpm i -g tides\n\`\`\`\nThen:\n\`\`\`json\n{\n...\n"tides": ${json(LOCAL)}}\n\`\`\``,
  'codex mcp add tides --env UNITS=m -- npx -y tides',
  'gemini mcp add tides npx -y tides -e UNITS=m --scope user',
  "# Don't skip this\r\n$ export U=m\r\n$ claude mcp add tides -e UNITS=$U \\\r\n  -- npx -y tides\r\n$ claude mcp list",
  `code --add-mcp "${json(NAMED).replaceAll('"', '\\"')}"`,
  `cursor://anysphere.cursor-deeplink/mcp/install?name=tides&config=${btoa(json(LOCAL))}`,
  `https://cursor.com/en/install-mcp?name=tides&config=${btoa(json({ command: 'npx -y tides', env: LOCAL.env }))}`,
  `lmstudio://add_mcp?name=tides&config=${btoa(json(LOCAL))}`,
  `vscode:mcp/install?${escaped(NAMED)}`,
  `https://vscode.dev/redirect?url=${encodeURIComponent(`vscode:mcp/install?${escaped(NAMED)}`)}`,
  `[![Add](https://badges.test/a.svg)](https://vscode.dev/redirect/mcp/install?name=tides&config=${escaped(LOCAL)})`,
  `[![Add](https://badges.test/mcp-install-dark.svg)](https://cursor.com/install-mcp?name=tides&config=${btoa(json(LOCAL))})`,
  `[![Add](<https://badges.test/Add-MCP-(new)?style=flat>)](lmstudio://add_mcp?name=tides&config=${btoa(json(LOCAL))})`,
])('%s is the local server', async (text) => {
  expect(await only(text)).toMatchObject({ name: 'tides', launch: LOCAL });
});

test.each([
  `codex mcp add tides --url ${URL} --bearer-token-env-var TOKEN`,
  `[mcp_servers.tides]\nurl = "${URL}"\nbearer_token_env_var = "TOKEN"`,
  `claude mcp add -t http tides ${URL} -H "Authorization: Bearer $TOKEN"`,
  json({ mcpServers: { tides: { httpUrl: URL, headers: { Authorization: 'Bearer $TOKEN' } } } }),
  json({ mcp: { tides: { url: URL, oauth: false, headers: { Authorization: 'Bearer {env:TOKEN}' } } } }),
])('%s is the remote server', async (text) => {
  expect((await only(text)).launch).toMatchObject({
    url: URL,
    headers: { Authorization: 'Bearer ${TOKEN}' },
  });
});

test.each([
  ['npx tides --key <YOUR_KEY>', [['key', 'secret']]],
  [`HEADERS='{"Authorization": "Bearer ntn_****", "Version": "2"}' npx tides`, [['Authorization', 'secret']]],
  [`npx tides --config '{"apiKey": "your-key", "depth": 2}'`, [['apiKey', 'secret']]],
  [
    'npx tides /path/to/charts /path/to/log.db',
    [
      ['/path/to/charts', 'folder'],
      ['/path/to/log.db', 'file'],
    ],
  ],
  ['docker run -i -v $(pwd):/data tides', [['Project folder', 'folder']]],
  ['TOKEN=$(vault read tides) npx tides', [['TOKEN', 'secret']]],
  [
    'ORG=your-org A_KEY=sk-... B_KEY=sk-... npx tides',
    [
      ['ORG', 'text'],
      ['A_KEY', 'secret'],
      ['B_KEY', 'secret'],
    ],
  ],
  [
    'https://your-port.tides.test/mcp?key=YOUR_KEY',
    [
      ['your-port.tides.test', 'text'],
      ['key', 'secret'],
    ],
  ],
  ['node C:\\code\\tides.js', [['C:\\code\\tides.js', 'file']]],
  [json({ command: 'sh', args: ['-c', 'cd "${workspaceFolder}" && tides'] }), [['Project folder', 'folder']]],
  ['https://tides.test/mcp?apiKey=<value>', [['apiKey', 'secret']]],
  ['node build/tides.js', [['build/tides.js', 'file']]],
  [
    'goose://extension?cmd=npx&arg=tides&id=tides&env=API_KEY%3DFrom%20the%20harbour',
    [['API_KEY', 'secret']],
  ],
  ['https://tides.example.com/mcp', [['tides.example.com', 'text']]],
  [
    'https://example.org:8443/mcp?key=<value>',
    [
      ['key', 'secret'],
      ['example.org:8443', 'text'],
    ],
  ],
  ['https://counterexample.com/mcp', []],
  ['npx tides --host=tides.example.com', [['host', 'text']]],
  ['npx tides --url=https://tides.example.com', [['url', 'text']]],
  ['npx tides --url https://tides.example.com', [['url', 'text']]],
  ['S3_HOST=s3.example.com npx tides', [['S3_HOST', 'text']]],
  ['npx tides --host=counterexample.com --root /var/www/example.com', []],
  ['npx tides INSERT_TOKEN', [['INSERT_TOKEN', 'secret']]],
  ['TIDES=INSERT_API_KEY npx tides', [['TIDES', 'secret']]],
  ['npx tides --token insert-token', [['token', 'secret']]],
  ['DB_PASSWORD=changeme npx tides', [['DB_PASSWORD', 'secret']]],
  ['npx tides --user=CHANGE_ME', [['user', 'text']]],
  ['npx tides --db postgres://me:changeme@db/app', [['db', 'secret']]],
  ['INSERT_KEY=a1b2 docker run -i -e INSERT_KEY tides --tools insert_key exchangemetrics', []],
  ['npx tides --token ...', [['token', 'secret']]],
  ['npx tides --dir ...', [['dir', 'folder']]],
  ['npx tides --depth [depth]', [['depth', 'text']]],
  ['npx tides [API_KEY]', [['API_KEY', 'secret']]],
  ['npx tides <dirs>...', [['dirs', 'folder']]],
  ['npx -y ...', [['Arguments', 'text']]],
  ['TIDES_KEY="My Tides Key" npx tides', [['TIDES_KEY', 'secret']]],
  [
    'PORT=Oban docker run -i -e PORT -e UNITS=m -e TIDES_TOKEN --env=DATUM tides',
    [
      ['TIDES_TOKEN', 'secret'],
      ['DATUM', 'text'],
    ],
  ],
  ["PASSWORD='a$BC' npx yourls-mcp youtube --format={level}", []],
])('%s asks for %j', async (text, fields) => {
  const found = await only(text);
  expect((found.fields ?? []).map(({ label, kind }) => [label, kind])).toEqual(fields);
  for (const { id } of found.fields ?? []) expect(json(found.config)).toContain(`\${input:${id}}`);
});

test.each([
  ['tidal-charts', 'no program called'],
  ['Add this to your settings', 'no program called'],
  ['curl -fsSL https://tides.test/get.sh | sh', 'more than one command'],
  ['/plugin install tides', 'no program called'],
  ['claude mcp add tides -- $(find-tides)', 'does not run'],
  ['cursor://anysphere.cursor-deeplink/mcp/install?name=a&config=eyJjb2', 'cut short'],
  ['[mcp_servers.tides]\ncommand = npx', 'TOML cannot be read: line 2'],
  [json({ name: 'tides', repository: { url: URL } }), 'no server'],
])('%s is refused', async (text, reason) => {
  await expect(parsePaste(text, env)).rejects.toThrow(reason);
});

test.each([
  ['npx -y @acme/mcp --mode setup', 'set something up'],
  ['npm install -g tides', 'set something up'],
  ['npx -y @smithery/cli install tides --client claude', 'set something up'],
  ['npx create-mcp-server my-server', 'set something up'],
  ['npm create mcp@latest', 'set something up'],
  ['make -s serve', 'set something up'],
  ['npx tides --transport http', 'listen at an address'],
  ['npx @playwright/mcp --headless --port=8931', 'listen at an address'],
  ['npx -y @modelcontextprotocol/server-everything streamableHttp', 'listen at an address'],
  ['docker run --rm tides', 'Without -i'],
])('%s is taken whole, with a caution', async (text, caution) => {
  const [command, ...args] = text.split(' ');
  expect(await parsePaste(text, env)).toEqual([
    { config: { command, args }, notes: [expect.stringContaining(caution)] },
  ]);
});

test.each(['https://github.com/harbour/tides', 'https://tides.test/mcp.html'])(
  '%s may be a page, and the review says so',
  async (url) => {
    expect(await parsePaste(url, env)).toEqual([
      { config: { type: 'http', url }, notes: [expect.stringContaining('may be a page')] },
    ]);
  },
);

test('the review names the lines that are not run', async () => {
  expect(await parsePaste('git clone https://tides.test/t.git\nnpm install\nnpm start', env)).toEqual([
    {
      config: { command: 'npm', args: ['start'] },
      notes: [expect.stringContaining('(“git clone”, “npm install”)')],
    },
  ]);
});

test.each([
  'npx tides --help',
  'npx @playwright/mcp@latest --headless',
  'npx -y @modelcontextprotocol/server-everything stdio',
  'npx tides --transport stdio --port 5432',
  `npx mcp-remote ${URL} --transport sse`,
  'npx create-issue-mcp',
  'npx create-tides mcp',
  'npx tides --tools create-chart',
  'uvx --from tides[cli] tides [a-z] [::1] [1,2] [] [true] ./... --prefix [bot]',
])('%s is taken as it is written', async (text) => {
  const [command, ...args] = text.split(' ');
  expect(await parsePaste(text, env)).toEqual([{ config: { command, args } }]);
});

test.each([
  ['npx tides --host db --port 5432', '--port'],
  ['uvx tides sse', 'sse'],
  ['claude mcp add tides -- npx tides --transport=http', '--transport=http'],
  [json({ command: 'npx', args: ['@playwright/mcp', '--port', '8931'] }), '--port'],
])('%s may listen at an address, and the review says so', async (text, sign) => {
  const [found] = await parsePaste(text, env);
  expect(found.notes).toEqual([expect.stringContaining(`If “${sign}” makes this server listen`)]);
});

test.each([
  ['npx tides [options]', ['tides'], '[options]'],
  ['npx tides [OPTIONS] [ARGS]... charts', ['tides', 'charts'], '[OPTIONS] [ARGS]...'],
  [
    'npx tides [--read-only] [--depth <metres>] charts',
    ['tides', 'charts'],
    '[--read-only] [--depth <metres>]',
  ],
  ['npx tides --read-only [more-dirs...]', ['tides', '--read-only'], '[more-dirs...]'],
  [json({ command: 'npx', args: ['tides', 'charts', '...'] }), ['tides', 'charts'], '...'],
])('%s loses its usage notation, and the review says so', async (text, args, omitted) => {
  expect(await parsePaste(text, env)).toEqual([
    { config: { command: 'npx', args }, notes: [expect.stringContaining(`: ${omitted}`)] },
  ]);
});

test.each(['[more-dirs...]', '[dir ...]', '[<dir>]...'])('%s takes any number of folders', async (more) => {
  const { config, fields } = await only(`npx tides /charts ${more}`);
  expect(fields).toMatchObject([{ kind: 'folder', required: false, multiple: true }]);
  const argsWith = (folders) => applyFields(config, fields, { [fields[0].id]: folders }).config.args;
  expect(argsWith([])).toEqual(['tides', '/charts']);
  expect(argsWith(['/a', '/b'])).toEqual(['tides', '/charts', '/a', '/b']);
});

test('VS Code’s inputs and sandbox are kept, and only a project’s file knows its folder', async () => {
  const home = mkdtempSync(join(tmpdir(), 'snippets-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const read = async (file) => {
    mkdirSync(dirname(join(home, file)), { recursive: true });
    const settings = {
      inputs: [{ id: 'port', description: 'Which harbour', default: 'Oban' }, { id: 'unused' }],
      servers: { tides: { command: 'tides', args: ['${input:port}'], sandboxEnabled: true } },
      sandbox: {
        filesystem: { allowWrite: ['${workspaceFolder}'] },
        network: { allowedDomains: ['tides.test'] },
      },
    };
    writeFileSync(join(home, file), json(settings));
    return (await serversInFile(join(home, file), home))[0];
  };
  const port = { id: 'port', kind: 'text', description: 'Which harbour', default: ['Oban'] };
  expect(await read('app/.vscode/mcp.json')).toMatchObject({
    config: { sandbox: { read: [], write: [join(home, 'app')], hosts: ['tides.test'] } },
    fields: [port],
  });
  expect((await read('Code/User/mcp.json')).fields).toMatchObject([port, { kind: 'folder' }]);
});

test('an export line may have spaces around its sign', async () => {
  expect((await only('export UNITS = "m"\nnpx -y tides')).launch).toMatchObject(LOCAL);
});

test('a variable that a container takes from the terminal may be left empty', async () => {
  const { config, fields } = await only('docker run -i -e TIDES_TOKEN -e DATUM tides');
  const applied = applyFields(config, fields, { DATUM: ['chart'] }).config;
  expect(applied.env).toEqual({ DATUM: 'chart' });
  expect(applied.args).toEqual(config.args);
});

test('an edited entry keeps what only looks like a placeholder', async () => {
  const config = { command: 'tides', args: ['<b>', '$RAW', 'your-call'] };
  expect(await parseEdit(json(config), env)).toEqual([{ config }]);
});

test('a variable that is set nowhere else comes from the entry’s own env', () => {
  const launch = { args: ['Authorization:${AUTH}'], env: { AUTH: 'Bearer ${input:key}' } };
  const scope = { env: {}, input: () => 'hunter2' };
  expect(expandVariables(launch, scope).expanded.args).toEqual(['Authorization:Bearer hunter2']);
  expect(() => expandVariables({ env: { A: '${A}' } }, scope)).toThrow('A, which is not set');
});

test('the path of a bundle or of a config file is not taken for a program', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'trefoil-paths-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const bundle = join(folder, 'tides 1.0.mcpb');
  writeFileSync(bundle, '');
  for (const text of [bundle, `"${bundle}"`, '~/Downloads/tides.dxt'])
    await expect(parsePaste(text, env)).rejects.toThrow('That is a bundle');
  await expect(parsePaste('~/.cursor/mcp.json', env)).rejects.toThrow('That is a config file');
});
