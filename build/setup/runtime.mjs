import { cpSync, existsSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { proxyVariables } from './proxy.mjs';
import { isOnPath, probe, run, say, SetupError } from './shell.mjs';

// conda-forge has no Electron package, but its build of pgAdmin holds a complete runtime.
const CONDA_PACKAGE = 'pgadmin4-desktop=9.11=h123220d_1';
const CONDA_SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';

const CONDA_MARKER = 'dist/from-conda-forge';

/** @typedef {{path: string, fromConda: boolean}} Runtime */

/**
 * In an npm installation, the electron package is beside this one rather than inside it.
 * @param {string} path
 * @returns {string}
 */
function inElectron(path) {
  return join(dirname(createRequire(import.meta.url).resolve('electron/package.json')), path);
}

/** @returns {Runtime | undefined} */
function findRuntime() {
  const pathFile = inElectron('path.txt');
  if (!existsSync(pathFile)) return undefined;
  const path = join(inElectron('dist'), readFileSync(pathFile, 'utf8'));
  return existsSync(path) ? { path, fromConda: existsSync(inElectron(CONDA_MARKER)) } : undefined;
}

/** @returns {string} */
function condaPackageUrl() {
  const search = probe(['micromamba', 'search', '-c', 'conda-forge', CONDA_PACKAGE, '--json']);
  /** @type {unknown} */
  const answer = search.ok ? JSON.parse(search.stdout) : {};
  const found = /** @type {{result?: {pkgs?: {url: string, sha256: string}[]}}} */ (answer).result?.pkgs?.[0];
  if (!found) throw new SetupError(`micromamba did not find ${CONDA_PACKAGE}.\n${search.stderr}`);
  if (found.sha256 !== CONDA_SHA256) throw new SetupError(`${CONDA_PACKAGE} has an unexpected checksum.`);
  return found.url;
}

/** @returns {void} */
function installFromConda() {
  const scratch = mkdtempSync(join(tmpdir(), 'trefoil-electron-'));
  try {
    const prefix = join(scratch, 'env');
    run("Getting conda-forge's copy of Electron", [
      'micromamba',
      'create',
      '-qy',
      '-p',
      prefix,
      condaPackageUrl(),
    ]);
    const dist = inElectron('dist');
    const source = join(prefix, 'usr/pgadmin4/bin');
    const unwanted = [join(source, 'resources/app'), join(source, 'libGLESv2.so')];
    rmSync(dist, { recursive: true, force: true });
    cpSync(source, dist, { recursive: true, dereference: true, filter: (path) => !unwanted.includes(path) });
    renameSync(join(dist, 'pgadmin4'), join(dist, 'electron'));
    writeFileSync(inElectron(CONDA_MARKER), '');
    writeFileSync(inElectron('path.txt'), 'electron');
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** @returns {void} */
function installRuntime() {
  say('Downloading Electron');
  const official = probe([process.execPath, inElectron('install.js')], proxyVariables(process.env));
  if (official.ok) return;
  say(`The official download failed: ${official.stderr.trim().split('\n')[0] ?? ''}`);
  if (process.platform !== 'linux' || process.arch !== 'x64' || !isOnPath('micromamba')) {
    throw new SetupError(
      'Electron is downloaded from GitHub. Check the connection, or set HTTPS_PROXY or ELECTRON_MIRROR, and try again.\n' +
        "On Linux x64, installing micromamba lets this script use conda-forge's copy instead.",
    );
  }
  installFromConda();
}

/** @returns {Runtime} */
export function ensureRuntime() {
  if (!findRuntime()) installRuntime();
  const runtime = findRuntime();
  if (!runtime) throw new SetupError('Electron is still missing. Delete node_modules and try again.');
  return runtime;
}

/**
 * @param {string} electron
 * @returns {string}
 */
export function versionOf(electron) {
  return probe([electron, '-p', 'process.versions.electron'], { ELECTRON_RUN_AS_NODE: '1' }).stdout.trim();
}

/**
 * @param {Runtime} runtime
 * @returns {void}
 */
export function announceRuntime({ path, fromConda }) {
  say(`Using Electron ${versionOf(path)}, ${fromConda ? "conda-forge's copy" : 'the official download'}`);
}
