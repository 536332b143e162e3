// Counts the tokens that tools on demand save, for a folder of tool lists, each a JSON file of `{"tools": […]}` named for its server.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { jsonTokens, sum } from '../../electron/content/tokens';
import { readTool } from '../../electron/servers/catalog';
import { BUILT_IN_TOOLS } from '../../electron/capabilities/outputs/index';
import { OnDemandTools } from '../../electron/capabilities/tool-search/index';
import { loadValidator } from '../../electron/tools/schema/validate';
import { prepareTool } from '../../electron/tools/toolbox';

await loadValidator();
const [folder] = process.argv.slice(2);
const tools = readdirSync(folder)
  .filter((file) => file.endsWith('.json'))
  .flatMap((file) =>
    JSON.parse(readFileSync(join(folder, file), 'utf8')).tools.map((raw) =>
      prepareTool(basename(file, '.json'), readTool(raw)),
    ),
  );

const onDemand = new OnDemandTools(
  { offeredIn: () => tools },
  { find: () => undefined },
  { value: { toolsOnDemand: 'always' } },
  () => ({}),
);
const full = sum(tools.map(({ tokens }) => tokens));
const first = jsonTokens([BUILT_IN_TOOLS, onDemand.offerIn('', () => new Set()).finder]);
console.log(
  `${tools.length} tools: ${full} tokens in full, ${first} on demand (${((100 * first) / full).toFixed(1)}%)`,
);
