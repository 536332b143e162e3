// Behind the npm scripts. It is plain JavaScript because it runs before anything is installed.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { build, electronVite, ensureBuild } from './setup/bundle.mjs';
import { ensureDependencies } from './setup/dependencies.mjs';
import { prepareElectron, requireDisplay } from './setup/electron.mjs';
import { ensureDisplay, ensureKeyring, ensureLibreOffice, ensureServerSandbox } from './setup/linux.mjs';
import { ensureModelServers } from './setup/model-servers.mjs';
import {
  cache,
  installed,
  reportingSetupErrors,
  root,
  run,
  runTogether,
  SetupError,
} from './setup/shell.mjs';

/** @typedef {import('./setup/electron.mjs').Electron} Electron */
/** @typedef {import('./setup/shell.mjs').Step} Step */

const [command = '', ...extraArgs] = process.argv.slice(2);
const SLOW_UNIT_TESTS = '.slow.test.ts';
const AS_NODE = { ELECTRON_RUN_AS_NODE: '1' };

/**
 * @param {string} name
 * @param {string} script
 * @param {string[]} args
 * @returns {Step}
 */
function check(name, script, args) {
  return { name, commandLine: [process.execPath, installed(script), ...args] };
}

const PRETTIER_CACHE = [
  '--cache',
  '--cache-strategy',
  'content',
  '--cache-location',
  join(cache, 'prettier'),
];

const STATIC_CHECKS = [
  check('Format check', 'prettier/bin/prettier.cjs', ['--check', ...PRETTIER_CACHE, '.']),
  check('Lint', 'oxlint/bin/oxlint', ['--config=build/lint/oxlint.config.mjs']),
  { name: 'Import circles', commandLine: [process.execPath, 'build/lint/import-circles.mjs'] },
  check('Type check', 'typescript/bin/tsc', ['--incremental', '--tsBuildInfoFile', join(cache, 'tsc')]),
];

/**
 * Unit tests run on Electron's own Node, which has `node:sqlite`.
 * @param {Electron} electron
 * @param {string[]} args which of them to run
 * @returns {Step}
 */
function unitTests(electron, args) {
  const vitest = [installed('vitest/vitest.mjs'), 'run', '--config', 'build/vitest.config.ts'];
  return {
    name: 'Unit tests',
    commandLine: [electron.path, ...vitest, ...args],
    env: { ...AS_NODE, TEST_NODE: process.execPath },
  };
}

/**
 * @param {'quick' | 'slow' | 'live'} project
 * @returns {void}
 */
function endToEndTests(project) {
  ensureBuild();
  ensureKeyring();
  const playwright = [installed('@playwright/test/cli.js'), 'test', '--config', 'build/playwright.config.ts'];
  run('End-to-end tests', [
    ...ensureDisplay(),
    process.execPath,
    ...playwright,
    `--project=${project}`,
    ...extraArgs,
  ]);
}

/**
 * The suite needs Node 22, and the product `node:sqlite`, so both run on Electron's own Node.
 * @param {Electron} electron
 * @returns {void}
 */
function conformance(electron) {
  run('MCP conformance', [electron.path, 'e2e/conformance/run.mjs', ...extraArgs], AS_NODE);
}

/** @type {Record<string, () => void | Promise<void>>} */
const commands = {
  build,
  prepare: ensureBuild,
  package() {
    prepareElectron();
    ensureBuild();
    run('Packaging into dist/', [process.execPath, 'build/package.mjs', ...extraArgs]);
  },
  bench() {
    const { path } = prepareElectron();
    ensureBuild();
    run('Benchmark', [...ensureDisplay(), path, 'e2e/bench/run.mjs', ...extraArgs], {
      ...AS_NODE,
      TEST_NODE: process.execPath,
    });
  },
  start() {
    const { path, flags } = prepareElectron();
    ensureBuild();
    requireDisplay(`npm run ${command}`);
    run('Opening Trefoil', [path, root, ...flags, ...extraArgs]);
  },
  dev() {
    const { flags } = prepareElectron();
    requireDisplay(`npm run ${command}`);
    // The development build replaces part of the ordinary one.
    rmSync(join(root, 'out'), { recursive: true, force: true });
    run('Opening Trefoil with live reload', [...electronVite('dev'), '--watch', '--', ...flags]);
  },
  demo() {
    const { path, flags } = prepareElectron();
    ensureBuild();
    requireDisplay(`npm run ${command}`);
    run('Opening Trefoil on a scripted model', [path, 'e2e/demo/run.ts', root, ...flags, ...extraArgs], {
      ...AS_NODE,
      TEST_NODE: process.execPath,
    });
  },
  unit() {
    const { name, commandLine, env } = unitTests(prepareElectron(), extraArgs);
    run(name, commandLine, env);
  },
  e2e() {
    prepareElectron();
    endToEndTests('quick');
  },
  live() {
    if (!process.env.TREFOIL_LIVE_KEY || !process.env.TREFOIL_LIVE_ADDRESS)
      throw new SetupError(
        'This test spends money. Set both TREFOIL_LIVE_KEY and TREFOIL_LIVE_ADDRESS to run it.',
      );
    prepareElectron();
    endToEndTests('live');
  },
  conformance() {
    conformance(prepareElectron());
  },
  check: () => runTogether(STATIC_CHECKS),
  async test() {
    const electron = prepareElectron();
    // The unit tests spend most of their time waiting for servers, which leaves room for the checks.
    await runTogether([...STATIC_CHECKS, unitTests(electron, ['--exclude', `**/*${SLOW_UNIT_TESTS}`])]);
    endToEndTests('quick');
  },
  async slow() {
    const electron = prepareElectron();
    ensureModelServers();
    ensureLibreOffice();
    ensureServerSandbox();
    endToEndTests('slow');
    // Arguments are Playwright's, and ask for only some of its tests.
    if (extraArgs.length > 0) return;
    await runTogether([unitTests(electron, [SLOW_UNIT_TESTS])]);
    conformance(electron);
  },
};

await reportingSetupErrors(() => {
  const action = commands[command];
  if (!action) throw new SetupError(`Usage: node build/run.mjs ${Object.keys(commands).join('|')}`);
  ensureDependencies();
  return action();
});
