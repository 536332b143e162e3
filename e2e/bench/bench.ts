// Each part is described in docs/performance.md.
import { availableParallelism, cpus } from 'node:os';
import { activity } from './activity.ts';
import { blocks } from './blocks.ts';
import { cache } from './cache.ts';
import { documents, ranking } from './documents.ts';
import { longChat, mentions } from './input.ts';
import { launch } from './launch.ts';
import { withRig } from './rig.ts';
import { scripts } from './scripts.ts';
import { search } from './search.ts';
import { streaming } from './streaming.ts';
import { table } from './table.ts';
import { tools } from './tools.ts';

const PARTS = {
  launch,
  streaming,
  'long-chat': longChat,
  mentions,
  search,
  tools,
  scripts,
  ranking,
  documents,
  cache,
  table,
  activity,
  blocks: (rig) => blocks(rig, 1, 100),
  'blocks-10x': (rig) => blocks(rig, 10, 250),
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
if (chosen.some((name) => !(name in PARTS)))
  throw new Error(`The parts are: ${Object.keys(PARTS).join(', ')}`);

console.log(`Electron ${process.versions.electron}, ${availableParallelism()} cores of ${cpus()[0].model}`);
for (const name of chosen) {
  const startedAt = performance.now();
  const rows = await withRig(PARTS[name]);
  console.log(`\n${name} (${Math.round((performance.now() - startedAt) / 1_000)} s)`);
  for (const { work, result, target, holds } of rows)
    console.log(
      `  ${work.padEnd(46)}${result.padEnd(32)}${target ? `${holds ? 'holds' : 'MISSES'} ${target}` : ''}`,
    );
}
