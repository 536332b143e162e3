import { dirname, join } from 'node:path';
import { isOnPath, isRoot, probe, run, SetupError } from './shell.mjs';

export const LIBRARIES = [
  'libgtk-3-0',
  'libnss3',
  'libasound2',
  'libgbm1',
  'libxss1',
  'libxtst6',
  'libsecret-1-0',
];
const FONTS = ['fonts-inter', 'fonts-noto-color-emoji'];
const VIRTUAL_DISPLAY = ['xvfb', 'xauth'];

export const hasDisplay =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY) || Boolean(process.env.WAYLAND_DISPLAY);

/**
 * Newer Debian and Ubuntu releases renamed some libraries.
 * @param {string} name
 * @returns {string}
 */
function localName(name) {
  return probe(['apt-cache', 'show', `${name}t64`]).ok ? `${name}t64` : name;
}

/**
 * @param {string} what
 * @param {string[]} packages
 * @returns {void}
 */
function install(what, packages) {
  if (!isRoot || !isOnPath('apt-get')) {
    throw new SetupError(
      `Missing: ${what}. On Debian or Ubuntu, run this and try again (other systems have equivalents):\n\n` +
        `  sudo apt-get update && sudo apt-get install -y ${packages.map(localName).join(' ')}\n`,
    );
  }
  run('Updating the package lists', ['apt-get', 'update', '-qq']);
  run(
    `Installing ${what}`,
    [
      'apt-get',
      'install',
      '-qqy',
      '-o',
      'DPkg::Lock::Timeout=120',
      '--no-install-recommends',
      ...packages.map(localName),
    ],
    {
      DEBIAN_FRONTEND: 'noninteractive',
    },
  );
}

/**
 * @param {string} electron
 * @returns {void}
 */
export function ensureLibraries(electron) {
  if (process.platform !== 'linux' || !probe(['ldd', electron]).stdout.includes('not found')) return;
  install("Electron's system libraries", [...LIBRARIES, ...FONTS]);
}

/** @returns {string[]} what to put before a command so that it has a display */
export function ensureDisplay() {
  if (hasDisplay) return [];
  if (!isOnPath('xvfb-run') || !isOnPath('xauth')) install('Xvfb, a virtual display', VIRTUAL_DISPLAY);
  // Without -noreset, it restarts whenever its last window closes, and refuses an app that opens just then.
  return ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1440x1000x24 -noreset'];
}

/**
 * The end-to-end tests sign in with a real keyring.
 * @returns {void}
 */
export function ensureKeyring() {
  if (process.platform !== 'linux' || ['gnome-keyring-daemon', 'dbus-daemon', 'dbus-send'].every(isOnPath))
    return;
  install('a keyring for the tests', ['gnome-keyring', 'dbus']);
}

/**
 * The tests run servers in the real sandbox.
 * @returns {void}
 */
export function ensureServerSandbox() {
  if (process.platform === 'linux' && !['bwrap', 'socat', 'rg'].every(isOnPath))
    install('the sandbox for servers', ['bubblewrap', 'socat', 'ripgrep']);
}

/**
 * The slow tests have it make the documents that they attach.
 * @returns {void}
 */
export function ensureLibreOffice() {
  if (!isOnPath('soffice') || !isOnPath('pdftotext'))
    install('LibreOffice', [
      'poppler-utils',
      'libreoffice-writer',
      'libreoffice-calc',
      'libreoffice-impress',
      'libreoffice-math',
      'fonts-dejavu-core',
    ]);
}

/**
 * @param {string} electron
 * @returns {void}
 */
export function checkSandbox(electron) {
  if (process.platform !== 'linux' || isRoot) return;
  const { ok, stderr } = probe([electron, '--version']);
  if (ok || !/sandbox|namespace/i.test(stderr)) return;
  const helper = join(dirname(electron), 'chrome-sandbox');
  throw new SetupError(
    "Chromium's sandbox cannot start, because this system restricts user namespaces. To fix it:\n\n" +
      `  sudo chown root:root '${helper}' && sudo chmod 4755 '${helper}'\n`,
  );
}
