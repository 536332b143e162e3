import { join } from 'node:path';
import { expect, test } from 'vitest';
import { harness, temporaryFolder } from '../../e2e/support/core.ts';
import { skilled, skillText, writeFiles } from '../../e2e/support/skills.ts';
import { logAsText } from './log-text';

test('a watched server restarts when its files change, and recovers from a broken one', async () => {
  const app = harness();
  const folder = temporaryFolder();
  const {
    command,
    args: [program],
  } = skilled(folder);
  const source = `import ${JSON.stringify(new URL(`file://${program}`))};`;
  writeFiles(folder, { 'server.mjs': source, 'skills/a/SKILL.md': skillText('a', 'A') });
  await app.start({
    servers: { mine: { command, args: [join(folder, 'server.mjs'), join(folder, 'skills')], watch: true } },
  });
  const state = () => expect.poll(() => app.status('mine').state);
  writeFiles(folder, { 'server.mjs': 'not JavaScript' });
  await state().toBe('failed');
  writeFiles(folder, { 'server.mjs': source, 'skills/b/SKILL.md': skillText('b', 'B') });
  await expect.poll(() => app.core.servers.get('mine').catalog.skills.length).toBe(2);
});

test('a log that is handed to a chat says why the server failed, and holds none of its secrets', async () => {
  const app = harness();
  const secret = 'sk-quince-0123456789abcdef';
  const { config } = app.scripted({ stderr: `Bad token ${secret}\n`, exit: 3 });
  await app.start({
    servers: { mine: { ...config, args: [...config.args, '--token', secret], env: { API_TOKEN: secret } } },
  });
  const text = logAsText(app.core.servers.get('mine'));
  expect(text).toMatch(/State: failed[^]*Bad token/);
  expect(text).not.toContain('quince');
});
