// Counts the tokens that tools on demand save, for a folder of tool lists, each a JSON file of `{"tools": […]}`.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { jsonTokens } from '../../electron/content/tokens';
import { scripted, writeJson } from '../support/servers.ts';
import { withRig } from './rig.ts';

const [folder] = process.argv.slice(2);
const files = readdirSync(folder).filter((file) => file.endsWith('.json'));

const firstTurnTokens = (toolsOnDemand) =>
  withRig(async (rig) => {
    const servers = files.map((file) => [
      basename(file, '.json'),
      scripted(rig.home, JSON.parse(readFileSync(join(folder, file), 'utf8'))).config,
    ]);
    writeJson(join(rig.home, 'mcp.json'), { mcpServers: Object.fromEntries(servers) });
    writeJson(join(rig.home, 'settings.json'), { toolsOnDemand });
    await rig.open();
    await rig.turn();
    return jsonTokens(JSON.parse(rig.model.lastText).tools);
  });

const [full, onDemand] = [await firstTurnTokens('never'), await firstTurnTokens('always')];
console.log(`${full} tokens in full, ${onDemand} on demand (${((100 * onDemand) / full).toFixed(1)}%)`);
