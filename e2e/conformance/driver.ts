// Plays the person for the conformance suite. Everything that touches the wire is the product's own code.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defaultDraft } from '#shared/forms/form';
import { createCore } from '../../electron/core';
import { startProcess } from '../support/processes.ts';

const MOST_SIGN_INS = 3;
const scenario = process.env.MCP_CONFORMANCE_SCENARIO;
const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');
const home = mkdtempSync(join(tmpdir(), 'trefoil-conformance-'));
const oauth = {
  clientId: context.client_id,
  clientSecret: context.client_secret,
  clientMetadataUrl: 'https://conformance-test.local/client-metadata.json',
};
writeFileSync(
  join(home, 'mcp.json'),
  JSON.stringify({ mcpServers: { suite: { url: process.argv.at(-1), oauth, roots: [home] } } }),
);

const {
  mcp: core,
  context: { skills, skillLoader },
  close,
} = createCore({
  home,
  env: {},
  terminalEnv: async () => ({}),
  fetch,
  keychain: { isAvailable: () => false },
  fitImage: async () => undefined,
  startProcess,
  // The suite's sign-in page redirects at once, back to Trefoil's own listener.
  openBrowser: async (url) => void (await (await fetch(url)).text()),
});
core.questions.raised.on(({ id, body }) =>
  core.questions.answer(
    id,
    body.kind === 'form' ? { action: 'submit', draft: fill(body.fields) } : { action: 'decline' },
  ),
);
core.servers.start();
const server = core.servers.get('suite');

function fill(fields) {
  const required = fields
    .filter((field) => field.required)
    .map(({ name, kind }) => [name, kind === 'boolean' ? true : '1']);
  return { ...Object.fromEntries(required), ...defaultDraft(fields) };
}

function started() {
  return new Promise((resolve) => {
    const check = () => server.status.state !== 'starting' && resolve();
    server.changed.on(check);
    check();
  });
}

/** Loads each skill as the person would, and only then reads its other files. */
async function loadSkills() {
  const { signal } = new AbortController();
  await server.session.lists.refresh('skills');
  if (scenario.endsWith('no-prefetch')) return;
  for (const skill of skills.all({ sees: () => true }).filter((one) => one.server)) {
    const entry = server.catalog.skills.find(({ uri }) => uri === skill.server.uri);
    await skillLoader.load(skill, entry, '', signal);
    for (const { path } of entry.files) await skill.open().read(path, signal);
  }
}

async function exercise() {
  if (scenario.startsWith('sep-2640')) return loadSkills().catch((error) => console.error(error.message));
  const { tools, resources, prompts } = server.catalog;
  const echoed = tools.find(({ name }) => name === 'json_schema_2020_12_tool')?.inputSchema;
  const ARGUMENTS = { add_numbers: { a: 2, b: 3 }, json_schema_echo: { schema: echoed } };
  const calls = context.toolCalls ?? tools.map(({ name }) => ({ name, arguments: ARGUMENTS[name] ?? {} }));
  const results = await Promise.allSettled([
    ...(scenario === 'json-schema-ref-no-deref' ? [] : calls).map((call) =>
      server.callTool(
        tools.find(({ name }) => name === call.name),
        call.arguments,
        {},
      ),
    ),
    ...resources.slice(0, 1).map(({ uri }) => server.readResource(uri, {})),
    ...prompts.slice(0, 1).map(({ name }) => server.getPrompt(name, {}, {})),
  ]);
  for (const { reason } of results) if (reason) console.error(reason.message);
}

for (let signIns = 0; ; signIns++) {
  await started();
  if (server.status.state === 'ready') await exercise();
  const { state, failure } = server.authorization?.state ?? {};
  if (failure) console.error(failure);
  if (state !== 'needed' || failure || signIns === MOST_SIGN_INS) break;
  await server.signIn();
}
const { status } = server;
if (status.state !== 'ready') console.error(status);
await close();
rmSync(home, { recursive: true });
process.exit(status.state === 'ready' ? 0 : 1);
