// An older-protocol server with no SDK behind it, so that it can say things that no SDK would let it.
// It does what the JSON file in its first argument says, and announces its lists as changed when that file does.
import { spawn } from 'node:child_process';
import { appendFileSync, readFileSync, statSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [file] = process.argv.slice(2);
const script = () => JSON.parse(readFileSync(file, 'utf8'));
const record = (event) => appendFileSync(`${file}.events`, `${JSON.stringify(event)}\n`);
const send = (message) => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
const waiting = new Map();
const held = [];
let nextId = 1000;
let lastCall;

function ask(method, params, onSent) {
  const id = nextId++;
  send({ id, method, params });
  onSent?.(id);
  return new Promise((resolve) => waiting.set(id, resolve));
}

function list(key, { cursor }) {
  const { [key]: all = [], pageSize = Infinity, paging, failLists } = script();
  if (failLists) throw { code: -32603, message: 'The list is unavailable' };
  const from = paging === 'repeat' ? 0 : Number(cursor ?? 0);
  const items = all
    .slice(from, from + pageSize)
    .map((item) => (item && typeof item === 'object' ? { ...item, does: undefined } : item));
  const more = paging === 'repeat' || paging === 'endless' || from + pageSize < all.length;
  return { [key]: items, nextCursor: more ? String(from + pageSize) : null };
}

async function perform({ does = {} } = {}, params) {
  const text = (value) => ({ content: [{ type: 'text', text: JSON.stringify(value) }] });
  if (does.exit !== undefined) process.exit(does.exit);
  if (does.progress)
    send({
      method: 'notifications/progress',
      params: { progressToken: params._meta.progressToken, ...does.progress },
    });
  if (does.hang) await new Promise(() => {});
  // Answers only once this many calls are waiting, which they can be only if they run together.
  if (does.meet)
    await new Promise(
      (resolve) => held.push(resolve) >= does.meet && held.splice(0).forEach((release) => release()),
    );
  if (does.error) throw does.error;
  if (does.bytes) return { content: [{ type: 'text', text: 'x'.repeat(does.bytes) }] };
  if (does.ask) {
    const answers = await Promise.all(
      Array.from({ length: does.times ?? 1 }, () =>
        ask('elicitation/create', does.ask, (id) => record({ asked: id })),
      ),
    );
    record({ answers });
    return does.result ?? text(answers.map((answer) => answer.action ?? answer.message));
  }
  return does.result ?? text(params.arguments ?? {});
}

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion: script().protocol ?? protocolVersion,
    serverInfo: { name: 'scripted', version: '1', ...script().serverInfo },
    instructions: script().instructions,
    capabilities: {
      tools: { listChanged: true },
      prompts: { listChanged: true },
      resources: { listChanged: true },
      tasks: script().tasks,
      extensions: script().skills && { 'io.modelcontextprotocol/skills': {} },
    },
  }),
  'tools/list': (params) => list('tools', params),
  'prompts/list': (params) => list('prompts', params),
  'resources/list': (params) => list('resources', params),
  'resources/templates/list': (params) => list('resourceTemplates', params),
  'skills/list': () => ({ skills: script().skills.filter(({ isUnlisted }) => !isUnlisted) }),
  'skills/get': ({ uri }) => ({ skill: script().skills.find((skill) => skill.uri === uri) }),
  'tools/call': (params) =>
    perform(
      script().tools.find((tool) => tool?.name === params.name),
      params,
    ),
  // An older task that reports progress, and never ends.
  'tasks/result': () => perform({ does: { progress: { progress: 2, total: 5 }, hang: true } }, lastCall),
  'tasks/get': () => ({ status: 'working', statusMessage: 'Digging' }),
  'tasks/cancel': () => ({ status: 'cancelled' }),
  'prompts/get': (params) =>
    perform(
      script().prompts.find(({ name }) => name === params.name),
      params,
    ),
  'resources/read': (params) =>
    perform(
      script().resources?.find(({ uri }) => uri === params.uri) ?? {
        does: { error: { code: -32002, message: 'No such resource' } },
      },
      params,
    ),
};

async function receive({ id, method, params = {}, result, error }) {
  if (!method) return waiting.get(id)?.(result ?? error);
  record({ method, params });
  if (method === 'tools/call') lastCall = params;
  const { onProbe } = script();
  if (method === 'server/discover' && onProbe === 'exit') process.exit(1);
  if (id === undefined || (method === 'server/discover' && onProbe === 'ignore')) return;
  try {
    if (method === 'initialize' && script().startError) throw script().startError;
    if (!METHODS[method])
      throw { code: onProbe === 'invalid' ? -32602 : -32601, message: 'Method not found' };
    send({ id, result: await METHODS[method](params) });
    if (method === 'tools/list' && script().exitWhenListed) setTimeout(() => process.exit(1), 300);
  } catch (failure) {
    send({ id, error: failure });
  }
}

const { noise = '', stderr = '', exit, stubbornChild, flood, outlivesInput } = script();
const child =
  stubbornChild &&
  spawn(process.execPath, ['-e', 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)'], {
    stdio: 'ignore',
  });
record({ started: process.pid, child: child?.pid, env: process.env, argv: process.argv.slice(3) });
process.stdout.write(noise);
process.stderr.write(stderr);
if (exit !== undefined) process.exit(exit);
if (flood) {
  const pour = () => process.stdout.write('flood of log lines\n'.repeat(5_000), () => setImmediate(pour));
  pour();
}

let reading = false;
function follow() {
  const { stall, tell = [] } = script();
  if (reading) for (const message of tell) send(message);
  if (reading)
    for (const name of ['tools', 'prompts', 'resources'])
      send({ method: `notifications/${name}/list_changed` });
  if (reading || stall) return;
  reading = true;
  createInterface({ input: process.stdin })
    .on('line', (line) => receive(JSON.parse(line)))
    .on('close', () => outlivesInput || process.exit());
}

// Not `watchFile`, which takes its first look in the background and would miss a change made before that.
function stamp() {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.mtimeMs} ${stats.size}`;
}
let seen = stamp();
setInterval(() => {
  const now = stamp();
  if (now === undefined) process.exit();
  if (now === seen) return;
  seen = now;
  follow();
}, 20);
follow();
