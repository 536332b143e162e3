import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { resultsIn, use } from '../model/double.ts';
import { expect, test } from '../support/app.ts';
import { packMemory, zipped } from '../support/bundles.ts';
import { electronFlags, ROOT } from '../support/servers.ts';

const STUBBORN = `
  const { pid } = require('node:child_process').spawn('sleep', ['60']);
  require('node:fs').writeFileSync(process.env.HOME + '/pids', JSON.stringify([process.pid, pid]));
  process.on('SIGTERM', () => {});
  if (require.main === module)
    require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
      const { id, method, params } = JSON.parse(line);
      const result = { protocolVersion: params?.protocolVersion, capabilities: {}, serverInfo: { name: 'demo', version: '1' } };
      const answer = method === 'initialize' ? { result } : { error: { code: -32601, message: 'No such method' } };
      if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
    });`;

const isRunning = (pid) =>
  existsSync(`/proc/${pid}/stat`) && !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));

test.skip(process.platform !== 'linux', 'It looks for processes in /proc');

test('a bundle is dropped or opened, says why it failed, and ends with the app', async ({ trefoil }) => {
  const page = await trefoil.launch();
  const drop = async (bytes) => {
    const dataTransfer = await page.evaluateHandle(
      (content) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(content)], 'demo.dxt'));
        return transfer;
      },
      [...bytes],
    );
    await trefoil.composer.dispatchEvent('drop', { dataTransfer });
  };
  await drop(zipped({}, { '../out': '' }));
  await expect(trefoil.dialog).toContainText('leaves its folder');
  await page.keyboard.press('Escape');

  await drop(zipped({}, { 'index.js': 'Promise.reject(new Error("No database here"))' }));
  await trefoil.answer('Install');
  await expect(trefoil.dialog).toBeHidden();
  const card = page.getByRole('region', { name: 'demo' });
  await expect(card).toContainText('exited with code 1');
  await expect(card).toContainText('No database here');

  trefoil.write('new version.mcpb', zipped({ version: '2.0.0' }, { 'index.js': STUBBORN }));
  const second = spawn(
    createRequire(import.meta.url)('electron'),
    [ROOT, ...electronFlags, 'new version.mcpb'],
    {
      cwd: trefoil.folder,
      env: { ...process.env, TREFOIL_HOME: trefoil.home },
      stdio: 'ignore',
    },
  );
  await once(second, 'exit');
  await expect(trefoil.dialog).toContainText('It replaces version 1.0.0');
  await trefoil.answer('Install');
  await expect(trefoil.dialog).toBeHidden();
  await expect(card).toContainText('Connected');

  const pids = JSON.parse(readFileSync(join(trefoil.folder, 'pids'), 'utf8'));
  expect(pids.filter(isRunning)).toHaveLength(2);
  await trefoil.app.close();
  await expect.poll(() => pids.filter(isRunning)).toEqual([]);
});

test('the memory server keeps its graph through a change of setting and an upgrade', async ({
  trefoil,
  model,
}) => {
  test.slow();
  const page = await trefoil.launch({ settings: { permissions: { defaultMode: 'bypassPermissions' } } });
  const card = page.getByRole('region', { name: 'memory' });
  const install = async (version) => {
    await trefoil.answerFileDialogs(packMemory(trefoil.folder, version));
    if (await card.isVisible()) await trefoil.button('Add').click();
    await trefoil.button('A file…').click();
    await trefoil.answer('Install');
    await expect(trefoil.dialog).toBeHidden({ timeout: 60_000 });
    await expect(card).toContainText('Connected');
  };
  await trefoil.button('Servers').click();
  await install('1.0.0');
  await trefoil.button('Back to chat').click();
  const entities = [{ name: 'Quince', entityType: 'fruit', observations: [] }];
  await trefoil.turn('Remember', use('mcp__memory__create_entities', { entities }));

  await trefoil.button('Servers').click();
  await trefoil.button('Settings', card).click();
  await card.getByLabel('Owner').fill('Grace');
  await page.setViewportSize({ width: 720, height: 800 });
  await trefoil.inspect('bundle-settings');
  await page.setViewportSize({ width: 1200, height: 800 });
  await trefoil.button('Save and restart').click();
  await expect(card.getByLabel('Owner')).toBeHidden();
  await install('2.0.0');
  expect(readFileSync(join(trefoil.home, 'mcp.json'), 'utf8')).toContain('Grace');
  await trefoil.button('Back to chat').click();
  await trefoil.turn('Recall', use('mcp__memory__read_graph'));
  expect(resultsIn(model.last)[0].text).toContain('Quince');
});
