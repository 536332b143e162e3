import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

/** Has LibreOffice save `files` in `format`, an extension and perhaps a filter. It works in `folder`, and keeps its profile there. */
export function convertWithLibreOffice(folder, files, format, into = folder) {
  const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'libreoffice'))}`;
  execFileSync('soffice', [profile, '--headless', '--convert-to', format, '--outdir', into, ...files], {
    cwd: folder,
    env: { ...process.env, LC_ALL: 'en_US.UTF-8' },
    stdio: 'pipe',
  });
}
