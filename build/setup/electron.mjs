import { checkSandbox, ensureLibraries, hasDisplay } from './linux.mjs';
import { announceRuntime, ensureRuntime } from './runtime.mjs';
import { isRoot, SetupError } from './shell.mjs';

/** @typedef {{path: string, flags: string[]}} Electron */

/** @returns {Electron} one that runs on this machine */
export function prepareElectron() {
  // Editors that are built on Electron leave this in their terminals.
  delete process.env.ELECTRON_RUN_AS_NODE;
  const runtime = ensureRuntime();
  ensureLibraries(runtime.path);
  checkSandbox(runtime.path);
  announceRuntime(runtime);
  // Chromium refuses to run its sandbox as root, and conda-forge's copy has no working GL libraries.
  const flags = [...(isRoot ? ['--no-sandbox'] : []), ...(runtime.fromConda ? ['--disable-gpu'] : [])];
  return { path: runtime.path, flags };
}

/**
 * @param {string} command as the person typed it
 * @returns {void}
 */
export function requireDisplay(command) {
  if (hasDisplay) return;
  throw new SetupError(
    'Trefoil is a desktop app, and there is no display here (DISPLAY and WAYLAND_DISPLAY are unset).\n' +
      `Run it on a desktop, over "ssh -X", or unseen with "xvfb-run ${command}".`,
  );
}
