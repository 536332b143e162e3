// Behind the npm scripts. It is plain JavaScript because it runs before anything is installed.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { build, electronVite, ensureBuild } from './setup/bundle.mjs';
import { ensureDependencies } from './setup/dependencies.mjs';
import { prepareElectron, requireDisplay } from './setup/electron.mjs';
import { ensureDisplay, ensureKeyring } from './setup/linux.mjs';
import { installed, reportingSetupErrors, root, run, SetupError } from './setup/shell.mjs';

/** @typedef {import('./setup/electron.mjs').Electron} Electron */

const [command = '', ...extraArgs] = process.argv.slice(2);
const AS_NODE = { ELECTRON_RUN_AS_NODE: '1' };

/**
 * @param {string} step
 * @param {string} script
 * @param {string[]} args
 * @returns {void}
 */
function check(step, script, args) {
  run(step, [process.execPath, installed(script), ...args]);
}

/**
 * Unit tests run on Electron's own Node, which has `node:sqlite`.
 * @param {Electron} electron
 * @returns {void}
 */
function unitTests(electron) {
  const vitest = [installed('vitest/vitest.mjs'), 'run', '--config', 'build/vitest.config.ts'];
  run('Unit tests', [electron.path, ...vitest, ...extraArgs], { ...AS_NODE, TEST_NODE: process.execPath });
}

/** @returns {void} */
function endToEndTests() {
  ensureBuild();
  ensureKeyring();
  const playwright = [installed('@playwright/test/cli.js'), 'test', '--config', 'build/playwright.config.ts'];
  run('End-to-end tests', [...ensureDisplay(), process.execPath, ...playwright, ...extraArgs]);
}

/**
 * The suite needs Node 22, and the product `node:sqlite`, so both run on Electron's own Node.
 * @param {Electron} electron
 * @returns {void}
 */
function conformance(electron) {
  run('MCP conformance', [electron.path, 'e2e/conformance/run.mjs', ...extraArgs], AS_NODE);
}

/** @type {Record<string, () => void>} */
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
    run('Opening Trefoil on a scripted model', [path, 'e2e/demo.ts', root, ...flags, ...extraArgs], AS_NODE);
  },
  unit() {
    unitTests(prepareElectron());
  },
  e2e() {
    prepareElectron();
    endToEndTests();
  },
  conformance() {
    conformance(prepareElectron());
  },
  test() {
    const electron = prepareElectron();
    check('Format check', 'prettier/bin/prettier.cjs', ['--check', '.']);
    check('Lint', 'eslint/bin/eslint.js', [
      '--config',
      'build/eslint.config.mjs',
      '--max-warnings',
      '0',
      '.',
    ]);
    check('Type check', 'typescript/bin/tsc', []);
    unitTests(electron);
    conformance(electron);
    endToEndTests();
  },
};

reportingSetupErrors(() => {
  const action = commands[command];
  if (!action) throw new SetupError(`Usage: node build/run.mjs ${Object.keys(commands).join('|')}`);
  ensureDependencies();
  action();
});
