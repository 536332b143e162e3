import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { proxyVariables } from '../build/setup/proxy.mjs';
import { temporaryFolder } from './support/core.ts';
import { startProxy } from './support/network/proxy.ts';
import { listen, NODE, ROOT } from './support/servers.ts';

/** Runs a copy of Electron's own installer against a mirror on loopback, and says how the mirror was reached. */
async function download(settings) {
  const folder = temporaryFolder();
  for (const file of ['install.js', 'package.json', 'checksums.json'])
    cpSync(join(ROOT, 'node_modules/electron', file), join(folder, file));
  let asked = 0;
  const mirror = await listen((_request, response) => response.writeHead(404).end(String(asked++)));
  const proxy = Object.assign(await startProxy(), { tunnels: true });
  onTestFinished(mirror.close);
  onTestFinished(proxy.close);
  const env = {
    ...JSON.parse(JSON.stringify(settings).replaceAll('@', proxy.host)),
    SYSTEMROOT: process.env.SYSTEMROOT,
    NODE_PATH: join(ROOT, 'node_modules'),
    ELECTRON_MIRROR: `${mirror.origin}/`,
    electron_config_cache: folder,
  };
  await new Promise((resolve) =>
    execFile(NODE, [join(folder, 'install.js')], { env: { ...env, ...proxyVariables(env) } }, resolve),
  );
  return asked === 0 ? 'not at all' : proxy.seen.length > 0 ? 'by the proxy' : 'directly';
}

test.each([
  [{ HTTPS_PROXY: 'http://@' }, 'by the proxy'],
  [{ http_proxy: '@' }, 'by the proxy'],
  [{ npm_config_https_proxy: 'http://@' }, 'by the proxy'],
  [{ HTTPS_PROXY: 'http://@', NO_PROXY: '127.0.0.1' }, 'directly'],
  [{}, 'directly'],
])('with %j, Electron is downloaded %s', async (settings, how) => {
  expect(await download(settings)).toBe(how);
});
