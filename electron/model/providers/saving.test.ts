import { expect, onTestFinished, test, vi } from 'vitest';
import { KEY } from '../../../e2e/model/double.ts';
import {
  GATEWAY_KEY,
  plainList,
  refusal,
  repliesIn,
  saveProvider,
  startGateway,
  webPage,
} from '../../../e2e/model/gateway.ts';
import { harness } from '../../../e2e/support/core.ts';
import { fieldsOf } from './editor';

async function withGateway(options, env = {}) {
  const app = harness();
  await app.start({ env });
  const gateway = await startGateway(app.model, options);
  return { app, gateway, save: (form) => saveProvider(app, { address: gateway.url, ...form }) };
}

const names = (app) => app.core.models.providers.all.map(({ name }) => name);

test('an organisation’s key is not saved until it has a workspace, which every request then names', async () => {
  const { app, save } = await withGateway({
    answer: ({ headers }) =>
      headers['anthropic-workspace-id'] !== 'wrkspc_1' &&
      refusal(400, 'anthropic-workspace-id is required for this key'),
  });
  expect([await save(), names(app)]).toEqual(['needs-workspace', ['default']]);
  expect(await save({ workspace: 'wrkspc_1' })).toBe('saved');
  await app.turn('Hello', 'Hi');
  expect([repliesIn(app), app.chat().scope.model.provider]).toEqual([['Hi'], 'Gateway']);
});

test('a 401 is given in the gateway’s own words, at saving and in a chat', async () => {
  const { app, gateway, save } = await withGateway({
    answer: ({ headers }) => !headers['x-team'] && refusal(401, 'Missing required header X-Team'),
  });
  await expect(save()).rejects.toThrow('refused access: Missing required header X-Team');
  await save({ headers: 'X-Team: research' });
  await app.turn('Hello', 'Hi');
  gateway.answer = () => refusal(401, `${GATEWAY_KEY} is outside office hours`);
  await app.turn('Again');
  expect([repliesIn(app), app.notices()]).toEqual([
    ['Hi'],
    [expect.stringMatching(/: \(the key\) is outside office hours$/)],
  ]);
});

const openAiOnly = (answer, list = plainList('gpt-5')) => ({
  list,
  answer: ({ path }) => path === '/v1/messages' && answer,
});

test.each([
  ['an OpenAI-only server', openAiOnly(refusal(404, 'Invalid URL (POST /v1/messages)')), 'OpenAI’s API only'],
  [
    'one that lists its paths',
    openAiOnly(refusal(404, 'Try /v1/models or /v1/chat/completions')),
    'OpenAI’s API only',
  ],
  [
    'one that answers 200 to anything',
    openAiOnly({ status: 200, json: { error: 'Unexpected endpoint or method.' } }),
    'OpenAI’s API only',
  ],
  [
    'one with display names',
    openAiOnly(refusal(404, 'Not found'), plainList({ id: 'a', display_name: 'A' })),
    'OpenAI’s API only',
  ],
  ['a web page', { answer: () => webPage(200, 'Welcome') }, 'is a web page'],
  ['a web site’s missing page', { answer: () => webPage(404, 'Not found') }, 'is a web page'],
  ['some other API', { answer: () => ({ status: 200, json: { status: 'ok' } }) }, 'has no Messages API'],
  [
    'an open list with a wrong key',
    openAiOnly(refusal(401, 'This key may use no models')),
    'This key may use no models',
  ],
])('saving %s says what it is', async (_what, options, words) => {
  const { app, save } = await withGateway(options);
  await expect(save()).rejects.toThrow(words);
  expect(names(app)).toEqual(['default']);
});

test.each([
  ['both', `Bearer ${GATEWAY_KEY}`, GATEWAY_KEY],
  ['bearer', `Bearer ${GATEWAY_KEY}`, undefined],
  ['x-api-key', undefined, GATEWAY_KEY],
])('the key is sent as %s', async (auth, ...expected) => {
  const { app, gateway, save } = await withGateway();
  await save({ auth });
  await app.turn('Hello');
  expect(gateway.sent()).toHaveLength(1);
  for (const { headers } of gateway.requests)
    expect([headers.authorization, headers['x-api-key']]).toEqual(expected);
});

test('a redirect is followed within the site, and nothing goes to another', async () => {
  const moved = (location) => ({ status: 307, headers: { location }, text: '' });
  const { app, gateway, save } = await withGateway({
    answer: ({ path }) => path.startsWith('/old') && moved(path.slice(4)),
  });
  await save({ address: `${gateway.url}/old` });
  await app.turn('Hello', 'Hi');
  const elsewhere = await startGateway(app.model);
  gateway.answer = ({ path }) => moved(elsewhere.url + path);
  await app.turn('Again');
  await expect(save({ name: 'Second' })).rejects.toThrow(`redirects to ${elsewhere.url}`);
  expect([repliesIn(app), app.notices(), elsewhere.requests]).toEqual([
    ['Hi'],
    [expect.stringContaining(`redirects to ${elsewhere.url}`)],
    [],
  ]);
});

test('the environment’s key and headers reach only the default provider', async () => {
  onTestFinished(() => vi.unstubAllEnvs());
  vi.stubEnv('ANTHROPIC_API_KEY', KEY);
  vi.stubEnv('ANTHROPIC_AUTH_TOKEN', 'hush');
  vi.stubEnv('ANTHROPIC_CUSTOM_HEADERS', 'X-Secret: hush\nX-Team: hush\nanthropic-version: hush');
  const { app, gateway, save } = await withGateway();
  const usual = await startGateway(app.model);
  await app.start({ env: { ANTHROPIC_BASE_URL: usual.url } });
  await app.turn('Hello', 'Hi');
  expect(usual.requests.at(-1).headers).toMatchObject({ authorization: `Bearer ${KEY}`, 'x-secret': 'hush' });

  await save({ key: '', headers: 'x-team: own' });
  app.chooseModel('Gateway', 'claude-opus-5-6');
  await app.turn('Again', 'Ho');
  expect([repliesIn(app), gateway.requests.at(-1).headers['x-team']]).toEqual([['Hi', 'Ho'], 'own']);
  expect(JSON.stringify(gateway.requests.map(({ headers }) => headers))).not.toMatch(
    /hush|sk-ant|authorization|x-api-key/,
  );
});

test('a header can take its value from a variable, and says when that is not set', async () => {
  const { app, gateway, save } = await withGateway({}, { TEAM: 'research' });
  await save({ headers: 'X-Team: ${TEAM}' });
  expect(gateway.requests[0].headers['x-team']).toBe('research');
  await app.start({ env: {} });
  await app.turn('Hello');
  expect(app.notices()).toEqual([expect.stringContaining('needs TEAM, which is not set')]);
});

const edit = (app, name, change) =>
  saveProvider(app, {
    ...fieldsOf(app.core.models.providers.find(name)),
    name,
    isNew: false,
    key: '',
    ...change,
  });

test('a renamed provider keeps its chat and its key, and its old name is free', async () => {
  const { app, gateway, save } = await withGateway();
  await save();
  await app.turn('Hello', 'Hi');
  await edit(app, 'Gateway', { title: 'Work' });
  await app.turn('Again', 'Ho');
  expect([repliesIn(app), gateway.requests.at(-1).headers['x-api-key']]).toEqual([['Hi', 'Ho'], GATEWAY_KEY]);
  await expect(save({ name: 'work' })).rejects.toThrow('already a provider called work');
  await save();
  await expect(edit(app, 'Gateway', { title: 'Gateway' })).rejects.toThrow('already a provider');
  expect(app.core.models.providers.all.slice(1).map(({ label }) => label)).toEqual(['Work', 'Gateway']);
});

test('saving again keeps the overrides of an id with spaces', async () => {
  const { app, save } = await withGateway();
  await save();
  app.core.settings.set(['providers', 'Gateway', 'models'], { 'team-a opus-5': { price: { input: 3 } } });
  await edit(app, 'Gateway');
  expect(app.core.models.providers.find('Gateway').models).toEqual({
    'team-a opus-5': { price: { input: 3 } },
  });
});

test.each([
  ['a bare array', '[{"id":"llama-4"}]', ['llama-4']],
  ['empty', '', []],
])('a provider whose list is %s is saved', async (_what, text, ids) => {
  const { app, save } = await withGateway({
    answer: ({ path }) => path === '/v1/models' && { status: 200, text },
  });
  await save();
  await app.core.models.load('Gateway');
  expect(app.core.models.list('Gateway')).toMatchObject({
    state: 'ready',
    models: ids.map((id) => ({ id })),
  });
});

test('https for a server that speaks http, and a refusal with no body, are each said plainly', async () => {
  const { gateway, save } = await withGateway({ answer: () => ({ status: 403, text: '' }) });
  await expect(save({ address: gateway.url.replace('http', 'https') })).rejects.toThrow('with http://');
  await expect(save()).rejects.toThrow('refused access: (no reason given)');
});
