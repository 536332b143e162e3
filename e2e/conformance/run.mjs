// `npm run conformance`: the official suite, against a driver that is bundled from the product's own code.
import { spawnSync } from 'node:child_process';
import { bundle } from '../support/bundle.mjs';

const OUT = 'out/conformance';
const SUITE = [
  '-r',
  './e2e/conformance/as-script.cjs',
  'node_modules/@modelcontextprotocol/conformance/dist/index.js',
  'client',
];

await bundle('e2e/conformance/driver.ts', OUT);
const own = process.argv.slice(2);
const SKILLS = ['no-prefetch', 'verify-digest', 'verify-size', 'verify-frontmatter'];
const all = [
  ...['2026-07-28', '2025-11-25'].map((revision) => ['--requirements', revision]),
  ...SKILLS.map((name) => ['--scenario', `sep-2640-client-${name}`]),
];
const runs = own.length > 0 ? [own] : all;
const command = `"${process.execPath}" --disable-warning=ExperimentalWarning ${OUT}/driver.js`;
for (const args of runs) {
  const { status } = spawnSync(
    process.execPath,
    [...SUITE, '--command', command, '--timeout', '120000', '-o', `${OUT}/results`, ...args],
    { stdio: 'inherit' },
  );
  if (status !== 0) process.exitCode = 1;
}
