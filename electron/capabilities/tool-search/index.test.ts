import { expect, test } from 'vitest';
import { resultsIn, toolsIn, use } from '../../../e2e/model/double.ts';
import { MODELS } from '../../../e2e/model/models.ts';
import { BYPASS, harness } from '../../../e2e/support/core.ts';
import { tool } from '../../../e2e/support/servers.ts';

const search = (query) => use('trefoil_search_tools', { query });
const loaded = (request) => toolsIn(request).flatMap(({ name }) => /^mcp__(.*)/.exec(name)?.[1] ?? []);
const TOOLS = [
  tool('createDirectory', { description: 'Creates a directory' }),
  tool('zap', { _meta: { 'anthropic/searchHint': 'mosquito' } }),
  tool('eager', { _meta: { 'anthropic/alwaysLoad': true } }),
  ...Array.from({ length: 80 }, (_, n) => tool(`bulk${n}`, { description: 'Lorem ipsum. '.repeat(60) })),
];

async function withMany(settings = {}, config = {}) {
  const app = harness();
  app.model.models = [...MODELS, { ...MODELS[3], id: 'qwen3' }];
  await app.start({
    servers: { s: { ...app.scripted({ tools: TOOLS }).config, ...config } },
    settings: { ...BYPASS, ...settings },
  });
  return app;
}

test.each(['claude-opus-5-6', 'claude-sonnet-5', 'qwen3'])(
  '%s gets names and a search, and calls what it loads',
  async (model) => {
    const app = await withMany({ model });
    await app.turn(
      'Go',
      search('create directories'),
      use('mcp__s__createDirectory'),
      search('mosquito'),
      search('mcp__s__bulk7, bulk9'),
    );
    const [first] = app.model.requests;
    expect(loaded(first)).toEqual(['s__eager']);
    expect(JSON.stringify(first.tools)).toContain('mcp__s__bulk79');
    expect(JSON.stringify(first.tools).length).toBeLessThan(0.15 * JSON.stringify(TOOLS).length);
    await app.start();
    await app.turn('Again');
    expect(loaded(app.model.last).sort()).toEqual([
      's__bulk7',
      's__bulk9',
      's__createDirectory',
      's__eager',
      's__zap',
    ]);
    expect(app.calls().map(({ state }) => state)).toEqual(Array(4).fill('done'));
    const appended = model === 'claude-opus-5-6';
    expect(app.model.last.messages.some(({ role }) => role === 'system')).toBe(appended);
    expect(loaded({ ...app.model.last, messages: [] })).toHaveLength(appended ? 1 : 5);
  },
);

test.each([
  [{ toolsOnDemand: 'never' }, {}, 83],
  [{}, { alwaysLoad: true }, 83],
  [{}, { alwaysLoad: false }, 0],
  [{ permissions: { deny: ['mcp__s__bulk*'] } }, {}, 3],
  [{ toolsOnDemand: 'always', permissions: { deny: ['mcp__s__bulk*'] } }, {}, 1],
])('with the settings %j and the entry %j, %i tools are loaded', async (settings, config, count) => {
  const app = await withMany(settings, config);
  await app.turn('Go');
  expect(loaded(app.model.last)).toHaveLength(count);
});

test('a tool that is denied or switched off is neither named nor found, and the cost counts only what is loaded', async () => {
  const app = await withMany({ permissions: { deny: ['mcp__s__zap'] } });
  app.chat().switchTool('s', 'createDirectory', false);
  const { tools, builtIn, deferred } = app.cost();
  expect([tools - builtIn < 1_000, builtIn < 3_000, deferred > 20_000]).toEqual([true, true, true]);
  await app.turn('Go', search('mosquito directory mcp__s__zap'));
  expect(resultsIn(app.model.last)[0].text).toContain('No tool matches');
  expect(JSON.stringify(app.model.last.tools)).not.toMatch(/zap|createDirectory/);
});

test('a search loads the tools that match most of it, and none that only share a word with it', async () => {
  const described = {
    list_files: 'Lists the files in a directory',
    list_issues: 'Lists the issues of a GitHub repository',
    createIssue: 'Opens an issue in a GitHub repository',
    send_keys: 'Types text into a page',
    get_page: 'Gets a page as Markdown, with its tables',
  };
  const tools = Object.entries(described).map(([name, description]) => tool(name, { description }));
  const expected = {
    'list database tables': [],
    'send email': [],
    'the of': [],
    markdown: ['get_page'],
    'list GitHub issues': ['list_issues', 'createIssue'],
    'create issue with labels, milestone and assignee': ['createIssue'],
    'send_keys mcp__s__get_page': ['get_page', 'send_keys'],
  };
  const app = harness();
  await app.start({
    servers: { s: app.scripted({ tools }).config },
    settings: { ...BYPASS, toolsOnDemand: 'always' },
  });
  const found = {};
  for (const query of Object.keys(expected)) {
    await app.turn('Go', search(query));
    found[query] =
      resultsIn(app.model.last)
        .at(-1)
        .text.match(/(?<=^mcp__s__)\w+/gm) ?? [];
  }
  expect(found).toEqual(expected);
});
