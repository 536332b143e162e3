import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { listPackage } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { packDeb } from '../../build/deb.mjs';
import { expectScriptToMakeFile, expectWallsToHold } from '../support/scripts.ts';
import { use } from '../model/double.ts';
import { expect, test } from '../support/app.ts';
import { packFilesystem } from '../support/bundles.ts';
import { ROOT } from '../support/servers.ts';
import { doTheWholeJob } from '../support/whole-job.ts';

const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const output = (command, args, options = {}) =>
  execFileSync(command, args, { cwd: ROOT, encoding: 'utf8', stdio: 'pipe', ...options });

test.skip(process.platform !== 'linux', 'These know the layout of the Linux build only');
test.setTimeout(240_000);

// In order, in one worker, so that they share one packaged build.
test.describe.configure({ mode: 'default' });

let packaged;
function unpackedApp() {
  packaged ??= output('npm', ['run', 'package', '--', '--dir']);
  const name = readdirSync(join(ROOT, 'dist')).find((name) => /^linux.*unpacked$/.test(name));
  return join(ROOT, 'dist', name);
}

function usePackagedCopy(trefoil) {
  const copy = join(trefoil.folder, 'Trefoil app');
  cpSync(unpackedApp(), copy, { recursive: true });
  trefoil.installed = join(copy, 'trefoil');
  return copy;
}

test('the packaged app, with no Node on its PATH, installs a bundle and works with it', async ({
  trefoil,
}) => {
  usePackagedCopy(trefoil);
  const files = join(trefoil.folder, 'notes');
  mkdirSync(files);
  const { env, args } = await trefoil.keyring();
  const PATH = join(trefoil.folder, 'bin');
  // A login shell would bring the system's PATH back.
  const SHELL = trefoil.write('shell', '#!/bin/sh\nexit 1\n', 0o755);
  const page = await trefoil.launch({
    env: { ...env, PATH, SHELL },
    args: [...args, packFilesystem(trefoil.folder)],
  });
  for (const fact of ['Ada', 'write_file', 'Not signed', 'own Node'])
    await expect(trefoil.dialog).toContainText(fact);
  await trefoil.answerFileDialogs(files);
  await trefoil.answer('Choose…');
  await expect(trefoil.dialog.getByLabel('Folders').first()).toHaveValue(files);
  await trefoil.dialog.getByLabel('Token').fill('a-typed-secret');
  await trefoil.answer('Install');
  await expect(trefoil.dialog).toBeHidden();
  const card = page.getByRole('region', { name: 'files' });
  await expect(card).toContainText('Connected');

  await trefoil.restart({ args });
  trefoil.model.script(
    use('mcp__files__write_file', { path: join(files, 'new.txt'), content: 'Héllo' }),
    'Written.',
  );
  await trefoil.send('Write a note');
  await trefoil.answer('Allow once');
  await trefoil.finished('Written.');
  expect(readFileSync(join(files, 'new.txt'), 'utf8')).toBe('Héllo');
  expect(trefoil.filesHolding('a-typed-secret')).toEqual([]);

  await trefoil.page.evaluate(() => window.trefoil.request('servers.remove', { server: 'files' }));
  expect(readdirSync(join(trefoil.home, 'bundles'))).toEqual([]);
});

test('the packaged app, copied elsewhere, does the main job and is hardened', async ({ trefoil }) => {
  const copy = usePackagedCopy(trefoil);
  await doTheWholeJob(trefoil);
  await expectWallsToHold(trefoil, trefoil.model);
  await expectScriptToMakeFile(trefoil);

  expect(
    listPackage(join(copy, 'resources/app.asar')).filter(
      (path) => !/^\/(out|package.json|LICENSE)/.test(path),
    ),
  ).toEqual([]);
  for (const part of ['main', 'renderer'])
    expect(
      readFileSync(join(copy, 'resources/app.asar.unpacked/out', part, 'licenses.md'), 'utf8'),
    ).toContain('MIT');
  const wire = await getCurrentFuseWire(trefoil.installed);
  const isOn = (fuse) => String.fromCharCode(wire[FuseV1Options[fuse]]) === '1';
  expect(
    ['RunAsNode', 'EnableNodeOptionsEnvironmentVariable', 'GrantFileProtocolExtraPrivileges'].filter(isOn),
  ).toEqual([]);
  expect(['OnlyLoadAppFromAsar', 'EnableEmbeddedAsarIntegrityValidation'].every(isOn)).toBe(true);

  const preferences = await trefoil.inMain(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    nodeIntegrationInSubFrames: false,
    webSecurity: true,
    allowRunningInsecureContent: false,
    experimentalFeatures: false,
    webviewTag: false,
  });
  const inPage = await trefoil.page.evaluate(async () => {
    document.head.append(
      Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }),
    );
    return [
      location.origin,
      typeof require,
      Object.keys(window.trefoil),
      window.ran,
      open('about:blank'),
      await Notification.requestPermission(),
    ];
  });
  expect(inPage).toEqual([
    'trefoil://app',
    'undefined',
    ['request', 'startEvents'],
    undefined,
    null,
    'denied',
  ]);
  expect(trefoil.pageErrors.splice(0)).toEqual([expect.stringContaining('Content Security Policy')]);
  expect(
    output(trefoil.installed, ['--no-sandbox', '--version'], {
      env: { ...process.env, TREFOIL_HOME: trefoil.home },
    }),
  ).toBe(`${version}\n`);
});

test('the deb holds the app, its command, its menu entry and its file types', ({ trefoil }) => {
  test.skip(!existsSync('/usr/bin/dpkg-deb'), 'Only a system with dpkg makes a deb');
  // Compressing takes most of the time.
  process.env.DPKG_DEB_COMPRESSOR_TYPE = 'none';
  const deb = packDeb(unpackedApp(), trefoil.folder);
  expect(output('dpkg-deb', ['--show', deb])).toBe(`trefoil\t${version}\n`);
  const contents = output('dpkg-deb', ['--contents', deb]);
  expect(contents).toMatch(/^-rwsr-xr-x root\/root .*chrome-sandbox$/m);
  expect(contents).not.toMatch(/^.{7}-/m);

  const at = (path) => join(trefoil.folder, 'system', path);
  output('dpkg-deb', ['--extract', deb, at('')]);
  const program = readlinkSync(at('usr/bin/trefoil'));
  const env = { ...process.env, TREFOIL_HOME: trefoil.home };
  expect(output(at(program), ['--no-sandbox', '--version'], { env })).toBe(`${version}\n`);
  expect(readFileSync(at('usr/share/applications/trefoil.desktop'), 'utf8').split('\n')).toEqual(
    expect.arrayContaining([
      `Exec=${program} %U`,
      'Icon=trefoil',
      'MimeType=application/x-mcpb;application/x-dxt;',
    ]),
  );
  expect(existsSync(at('usr/share/pixmaps/trefoil.png'))).toBe(true);
  expect(readFileSync(at('usr/share/mime/packages/trefoil.xml'), 'utf8')).toMatch(/x-mcpb[^]*"\*\.mcpb"/);
});

test('the trefoil command, from npm’s package file, does the main job', async ({ trefoil }) => {
  const modules = join(trefoil.folder, 'node_modules');
  mkdirSync(modules);
  output('npm', ['pack', '--ignore-scripts', '--pack-destination', trefoil.folder]);
  output('tar', ['-xzf', join(trefoil.folder, `trefoil-${version}.tgz`), '-C', modules]);
  // Its one peer dependency, which npm would fetch.
  symlinkSync(join(ROOT, 'node_modules/electron'), join(modules, 'electron'));
  trefoil.installed = join(modules, 'package/build/trefoil.mjs');
  expect([output(trefoil.installed, ['--version']), output(trefoil.installed, ['--help'])]).toEqual([
    `${version}\n`,
    expect.stringContaining('TREFOIL_HOME'),
  ]);
  await doTheWholeJob(trefoil);
  await expectScriptToMakeFile(trefoil);
});
