// `npm run demo`: the real app and the sample server, with the tests' scripted model in Claude's place.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { KEY, ModelDouble, resultsIn, textOf, use } from './model/double.ts';
import { MODELS } from './model/models.ts';
import { blocksOf } from './model/rejection.ts';

const LABEL = '*Scripted demo: this is not Claude.*\n\n';
const MENU = `I follow a script, and know four words. Send one of them:

| Word | What happens |
| --- | --- |
| **search** | A read-only tool asks for your consent |
| **write** | A tool adds a note, and the list of resources changes |
| **delete** | A destructive tool asks you through a form |
| **unlock** | A tool needs a step in your browser |

You can also attach a note with \`@\`, or pick a prompt with \`/\`.`;

const CALLS = {
  search: use('mcp__notebook__search_notes', { query: 'Sintra' }),
  write: use('mcp__notebook__write_note', { title: 'Trip to Lisbon', text: 'Remember to pack a raincoat.' }),
  delete: use('mcp__notebook__delete_note', { name: 'sourdough-recipe' }),
  unlock: use('mcp__notebook__unlock_statistics'),
};

function* typed(text) {
  for (const word of `${LABEL}${text}`.split(/(?<= )/)) yield* [word, delay(20)];
}

function respond(request) {
  const last = request.messages.findLast(({ role }) => role === 'user');
  if (blocksOf(last)[0].type === 'tool_result')
    return { text: typed(`The tool answered:\n\n\`\`\`\n${resultsIn(request)[0].text}\n\`\`\``) };
  const word = Object.keys(CALLS).find((one) => blocksOf(last).at(-1).text?.toLowerCase().includes(one));
  if (word) return { text: typed('The script calls a tool here.'), ...CALLS[word] };
  return { text: typed(`${textOf(last).includes('<attachment') ? 'Your attachment arrived. ' : ''}${MENU}`) };
}

const model = await new ModelDouble().start();
model.models = [{ ...MODELS[0], name: 'Scripted demo' }];
model.fallback = respond;
const home = mkdtempSync(join(tmpdir(), 'trefoil-demo-'));
writeFileSync(join(home, 'mcp.json'), JSON.stringify({ mcpServers: { notebook: { type: 'sample' } } }));

const env = {
  ...process.env,
  ELECTRON_RUN_AS_NODE: undefined,
  TREFOIL_HOME: home,
  ANTHROPIC_BASE_URL: model.url,
  ANTHROPIC_API_KEY: KEY,
};
const app = spawn(process.execPath, process.argv.slice(2), { env, stdio: 'inherit' });
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => app.kill());
[process.exitCode] = await once(app, 'exit');
await model.close();
rmSync(home, { recursive: true, force: true });
