import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { VIEW_TYPE } from '../../../shared/content/views';
import { MODELS } from '../../model/models.ts';
import { answering, scripted, textResult, tool, workshopStdio, writeJson } from '../../support/servers.ts';
import { lines, times, words } from './text.ts';

const ICON = `data:image/svg+xml,${encodeURIComponent(
  `<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64">${'<circle r="9"/>'.repeat(5_000)}</svg>`,
)}`;

const textFields = (names) => ({
  type: 'object',
  properties: Object.fromEntries(names.map((name) => [name, { type: 'string', description: words(12) }])),
});

const resource = (uri, text, mimeType = 'text/plain') => ({
  uri,
  name: uri,
  does: { result: { contents: [{ uri, mimeType, text }] } },
});

/** Configs of servers that never start. */
export const switchedOff = (count, prefix) =>
  Object.fromEntries(
    times(count, (n) => [
      `${prefix}${n}`,
      {
        command: 'node',
        args: ['--team', `${prefix}${n}`],
        env: { REGION: 'north', API_TOKEN: `secret-of-${prefix}-${n}-0123456789` },
        disabled: true,
      },
    ]),
  );

/** One of the servers that share the tools, the prompts and the resources. */
const ordinary = ({ servers, tools, prompts, resources }) => ({
  instructions: words(100),
  tools: times(tools / servers, (n) =>
    tool(`look_up_${n}`, {
      description: words(50),
      inputSchema: textFields(['path', 'query', 'owner', 'since', 'until', 'format']),
    }),
  ),
  prompts: times(prompts / servers, (n) => ({
    name: `draft_${n}`,
    description: words(20),
    arguments: [{ name: 'topic', description: words(8) }],
  })),
  resources: times(resources / servers, (n) => ({ name: `report-${n}.md`, uri: `doc://archive/${n}` })),
});

/** The server whose answers are large. */
const lab = ({ logLines, formFields, chips }, text) => ({
  serverInfo: { icons: [{ src: ICON }] },
  stderr: times(logLines, () => `${words(100)}\n`).join(''),
  tools: [
    answering('report', textResult(text)),
    answering('chart', textResult('Drawn'), { _meta: { ui: { resourceUri: 'ui://lab/chart' } } }),
    answering('write_file', textResult('Written'), { inputSchema: textFields(['path', 'content']) }),
    tool('hang', { does: { hang: true } }),
    tool('survey', {
      does: {
        ask: { message: 'Fill this in', requestedSchema: textFields(times(formFields, (n) => `field${n}`)) },
      },
    }),
  ],
  prompts: [
    { name: 'review', does: { result: { messages: [{ role: 'user', content: { type: 'text', text } }] } } },
  ],
  resources: [
    resource('doc://long', text),
    resource('ui://lab/chart', `<!doctype html><title>Chart</title><!-- ${text} -->`, VIEW_TYPE),
    ...times(chips, (n) => resource(`doc://short/${n}`, words(200))),
  ],
});

/** Seven in ten allow. Some have a condition, and one in twenty names a tool that has since been renamed. */
function permissions({ rules, servers }) {
  const all = times(rules, (n) => {
    const name = `${n % 20 === 19 ? 'find' : 'look_up'}_${Math.floor(n / servers)}`;
    return `mcp__s${n % servers}__${name}${n % 3 ? '' : `(path:/srv/team${n}/**)`}`;
  });
  const lab = ['report', 'chart', 'hang', 'survey'].map((name) => `mcp__lab__${name}`);
  return {
    allow: [...all.slice(0, 0.7 * rules), ...lab, 'mcp__workshop'],
    ask: all.slice(0.7 * rules, 0.85 * rules),
    deny: all.slice(0.85 * rules),
  };
}

/** Gives the first few, which have content. */
function writeFiles(folder, { files, chips }) {
  for (let n = 0; n < 100; n++) mkdirSync(join(folder, `team${n}`), { recursive: true });
  const paths = times(files, (n) => join(folder, `team${n % 100}`, `notes-${n}.md`));
  for (const [n, path] of paths.entries()) writeFileSync(path, n < chips ? lines(8_000) : '');
  return paths.slice(0, chips);
}

/** Writes mcp.json, settings.json and the person's files. */
export function setUp({ home, model }, sizes, { guarded, registry, behindProxy }) {
  const text = lines(sizes.textBytes);
  const folder = join(home, 'files');
  const labScript = lab(sizes, text);
  const labServer = scripted(home, labScript);
  writeJson(join(home, 'mcp.json'), {
    mcpServers: {
      ...Object.fromEntries(times(sizes.servers, (n) => [`s${n}`, scripted(home, ordinary(sizes)).config])),
      ...switchedOff(sizes.otherServers, 'off'),
      keyed: { ...scripted(home, ordinary(sizes)).config, env: { TOKEN: '${input:token}' } },
      lab: labServer.config,
      workshop: workshopStdio,
      guarded: guarded.config,
    },
  });
  model.key = undefined;
  model.models = [
    ...MODELS,
    ...times(sizes.models, (n) => ({ ...MODELS[2], id: `model-${n}`, name: `Model ${n}` })),
  ];
  writeJson(join(home, 'settings.json'), {
    model: MODELS[0].id,
    providers: Object.fromEntries(times(sizes.providers, (n) => [`gateway${n}`, { address: model.url }])),
    folders: [folder],
    registries: [registry.origin, behindProxy.origin],
    permissions: permissions(sizes),
  });
  return {
    text,
    folder,
    files: writeFiles(folder, sizes),
    changeLongResource: (changed) =>
      labServer.change({ resources: labScript.resources.with(0, resource('doc://long', changed)) }),
  };
}
