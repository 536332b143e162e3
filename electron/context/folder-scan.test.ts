import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scan } from './folder-scan';

function folderOfFiles() {
  const folder = mkdtempSync(join(tmpdir(), 'trefoil-scan-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const at = (path) => join(folder, path);
  for (const name of ['src/empty', 'built']) mkdirSync(at(name), { recursive: true });
  for (const name of ['src/a.md', 'built/b.md']) writeFileSync(at(name), '');
  writeFileSync(at('.gitignore'), 'built/\n');
  symlinkSync(at('src'), at('link'), 'junction');
  return { folder, at };
}

test('a scan leaves out what .gitignore names, and follows no link', async () => {
  const { files } = await scan([folderOfFiles().folder]);
  expect(files.map(({ name }) => name).sort()).toEqual(['.gitignore', 'src/a.md']);
});
