// `npm run demo`: the real app and the sample server, with the tests' scripted model in Claude's place.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { KEY, ModelDouble } from '../model/double.ts';
import { MODELS } from '../model/models.ts';
import { writeJson } from '../support/servers.ts';
import { setUpTour } from './tour.ts';

const folder = mkdtempSync(join(tmpdir(), 'trefoil-demo-'));
const home = join(folder, 'home');
const { servers, respond } = setUpTour(folder);
mkdirSync(home);
writeJson(join(home, 'mcp.json'), { mcpServers: servers });
const model = await new ModelDouble().start();
model.models = [{ ...MODELS[0], name: 'Scripted demo' }];
model.fallback = respond;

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
rmSync(folder, { recursive: true, force: true });
