import { expect, test } from 'vitest';
import { billOf } from '#shared/model/spending';
import { gate } from '../../../e2e/model/double.ts';
import { cited, fetched, said, search } from '../../../e2e/model/web.ts';
import { BYPASS, harness } from '../../../e2e/support/core.ts';
import { tool } from '../../../e2e/support/servers.ts';
import { faultOf } from '../../tools/permission/rule-faults';
import { exportChat } from '../archive/export';
import { replyText } from '../reply-text';
import { toItem } from '../transcript';

const TIDES = { url: 'https://www.tides.example/porto', title: 'Tides in Porto' };
const answer = () => ({
  blocks: [
    ...search('tides', [TIDES]),
    said('It is **'),
    cited('high at six', TIDES),
    said(' '),
    cited('and low at noon', TIDES),
    said('** today.'),
  ],
});

async function withWeb(settings = {}) {
  const app = harness();
  const server = app.scripted({ tools: [tool('a')] });
  await app.start({ servers: { s: server.config }, settings: { ...BYPASS, webSearch: true, ...settings } });
  return app;
}

const choose = (app, options) => app.core.store.chats.setOptions(app.chatId, options);
const segments = (app) => app.path().flatMap((entry) => toItem(entry)?.segments ?? []);
const webTools = (app) => (app.model.last.tools ?? []).filter(({ type }) => type).map(({ name }) => name);
const sent = (app, type) =>
  app.model.last.messages.flatMap(({ content }) => content).filter((block) => block.type === type);

test('the web is off until it is switched on, and a chat keeps its choice', async () => {
  const app = await withWeb({ webSearch: undefined });
  await app.turn('One');
  app.configure({ settings: { webSearch: true } });
  await app.turn('Two');
  expect(webTools(app)).toEqual([]);
  choose(app, { webSearch: true });
  await app.turn('Three');
  expect(webTools(app)).toEqual(['web_search', 'web_fetch']);
});

test('a cited sentence is one text, live and saved, with its sources in a copy and an export, and its fee', async () => {
  const app = await withWeb();
  const end = gate();
  await app.send('Tides?', { blocks: [...answer().blocks, end] });
  await expect.poll(() => app.core.streams.soFar(app.chatId)[1]?.text).toContain('today');
  const live = app.core.streams.soFar(app.chatId);
  end.open();
  await app.idle();
  expect(segments(app)).toEqual(live);
  expect(live).toMatchObject([
    { type: 'web', target: 'tides', state: 'done', sources: [TIDES] },
    { text: 'It is **high at six and low at noon** today.', citations: [{ end: 19 }, { end: 35 }] },
  ]);
  const mark = `([tides.example](${TIDES.url}))`;
  const copy = `It is **high at six ${mark} and low at noon ${mark}** today.\n\nSources:\n\n- [Tides in Porto](${TIDES.url})`;
  expect(replyText(app.path(), app.path().at(-1).id)).toBe(copy);
  expect(await exportChat(app.core.store, app.chatId, 'md')).toContain(copy);
  const uses = app.core.ledger.ofChat(app.chatId);
  expect(billOf(uses).dollars - billOf([{ ...uses[0], searches: 0 }]).dollars).toBeCloseTo(0.01);
  await app.turn('Thanks');
  expect([sent(app, 'web_search_tool_result').length, sent(app, 'thinking').length]).toEqual([1, 1]);
});

test('a page that an earlier reply fetched is cited by its address', async () => {
  const app = await withWeb();
  await app.turn('Read it', { blocks: [...fetched(TIDES, 'High at six.'), said('Read.')] });
  const citation = { type: 'char_location', document_title: TIDES.title, cited_text: 'High at six.' };
  await app.turn('When?', { blocks: [{ ...said('At six.'), citations: [citation] }] });
  expect(segments(app).at(-1).citations[0].sources).toEqual([{ ...TIDES, quote: 'High at six.' }]);
});

test('a paused turn goes on by itself, up to a limit, and Continue takes it further', async () => {
  const app = await withWeb();
  const searches = Array.from({ length: 11 }, (_, index) => search(`q${index}`, [TIDES]));
  const pauses = searches.map(([call], index) => ({
    blocks: [...(searches[index - 1]?.slice(1) ?? []), call],
    stopReason: 'pause_turn',
  }));
  await app.turn('Dig', ...pauses);
  expect(app.notices()).toEqual([expect.stringContaining('paused 11 times')]);
  app.model.script({ blocks: [searches[10][1], said('Done.')] });
  await app.core.conversation.resume(app.chatId);
  await app.idle();
  expect(app.model.last.messages.at(-1).content.at(-1)).toEqual(searches[10][0]);
  const steps = segments(app).filter(({ type }) => type === 'web');
  expect(steps.map(({ target }) => target)).toEqual(searches.map(([{ input }]) => input.query));
});

const beside = ([call]) => ({ blocks: [call], calls: [{ name: 'mcp__s__a' }] });
const FAILURE = { error: { status: 400, message: 'Try later' } };

/** Each leaves the chat in a state that the API is particular about. */
const STATES = {
  'an answer': (app) => app.turn('Go', answer()),
  'an error in a result': async (app) => {
    await app.turn('Go', { blocks: [...search('q', 'too_many_requests'), said('No luck.')] });
    expect(segments(app)[0]).toMatchObject({ state: 'failed', error: expect.stringContaining('too many') });
  },
  'Stop in mid-search': async (app) => {
    await app.send('Go', { blocks: [...search('a', [TIDES]), search('b', [])[0], gate()] });
    await expect.poll(() => app.core.streams.soFar(app.chatId)[1]?.target).toBe('b');
    await app.core.conversation.jobs.stop(app.chatId);
    await app.idle();
    expect(segments(app).map(({ state }) => state)).toEqual(['done', 'unfinished']);
    expect(app.core.ledger.ofChat(app.chatId)[0].searches).toBe(1);
  },
  'a dropped connection': (app) => app.turn('Go', { ...answer(), cutAfterEvents: 12 }),
  'a pause and then a failure': (app) =>
    app.turn('Go', { blocks: [search('q', [])[0]], stopReason: 'pause_turn' }, FAILURE),
  'a crash after a pause': async (app) => {
    await app.turn('Go', { blocks: [search('q', [])[0]], stopReason: 'pause_turn' }, FAILURE);
    // All that a killed process leaves of the reply that it was streaming.
    app.core.store.unsent.saveStream(app.chatId, 'It is hi');
    await app.start();
  },
  'a client tool beside a search': async (app) => {
    const pair = search('q', [TIDES]);
    await app.turn('Go', beside(pair), { blocks: [pair[1], cited('Six.', TIDES)] });
    expect(sent(app, 'server_tool_use')).toEqual([pair[0]]);
  },
  'a client tool beside a search that never ran': (app) => app.turn('Go', beside(search('q', [])), FAILURE),
};

const CHANGES = {
  restart: (app) => app.start(),
  off: (app) => choose(app, { webSearch: false }),
  on: (app) => choose(app, { webSearch: true }),
  provider: (app) => choose(app, { provider: 'other', model: 'claude-sonnet-5' }),
  edit: async (app) => {
    const { id } = app.path().find(({ kind }) => kind === 'user');
    await app.core.conversation.edit(app.chatId, id, 'Go again');
  },
  summary: async (app) => {
    await app.core.conversation.compact(app.chatId);
    await app.idle();
  },
};

// The harness fails any test in which the double refused a request.
test.each(Object.keys(STATES))('after %s, the chat goes on through every change', async (state) => {
  const app = await withWeb();
  const other = { address: app.model.url };
  app.model.key = undefined;
  app.configure({ settings: { ...BYPASS, webSearch: true, providers: { other } } });
  for (const change of Object.keys(CHANGES)) {
    app.chatId = app.core.store.chats.blank();
    await STATES[state](app);
    app.model.script();
    await CHANGES[change](app);
    if (change !== 'on' && change !== 'restart') await app.core.conversation.resume(app.chatId);
    await app.idle();
    await app.turn('Next', 'Fine.');
    expect([change, segments(app).at(-1).text, app.model.rejections]).toEqual([change, 'Fine.', []]);
    if (change === 'off' || change === 'provider') expect(sent(app, 'server_tool_use')).toEqual([]);
  }
});

test('an organisation that has search off is learned once, and explained', async () => {
  const app = await withWeb();
  await app.turn('One', {
    error: { status: 400, message: 'Web search is not enabled for this organization' },
  });
  await app.turn('Two');
  expect(app.notices()).toEqual([expect.stringContaining('cannot search the web here')]);
  expect(webTools(app)).toEqual(['web_fetch']);
});

test('results that the API can no longer read are told in words', async () => {
  const app = await withWeb();
  await app.turn('One', answer());
  await app.turn('Two', {
    error: { status: 400, message: 'messages.1.content.2: Invalid encrypted_content' },
  });
  expect(sent(app, 'web_search_tool_result')).toEqual([]);
  expect(app.model.lastText).toContain(TIDES.url);
  expect(webTools(app)).toHaveLength(2);
});

test.each([
  ['deny', 'WebFetch', ['web_search'], undefined],
  ['deny', 'web_search', ['web_fetch'], undefined],
  ['deny', 'WebFetch(domain:a.example)', ['web_search'], 'off altogether'],
  ['deny', '*', [], undefined],
  ['deny', 'mcp__*', ['web_search', 'web_fetch'], undefined],
  ['ask', 'WebSearch', ['web_fetch'], 'cannot stop to ask'],
  ['allow', 'WebSearch', ['web_search', 'web_fetch'], undefined],
])('the %s rule %s leaves %j', async (list, rule, left, warning) => {
  const app = harness();
  await app.start({ settings: { webSearch: true, permissions: { [list]: [rule] } } });
  await app.turn('One');
  expect(webTools(app)).toEqual(left);
  expect(faultOf(rule, list, new Map())?.reason).toEqual(warning && expect.stringContaining(warning));
});
