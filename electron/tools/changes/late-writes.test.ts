import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { use } from '../../../e2e/model/double.ts';
import { BYPASS, harness, temporaryFolder } from '../../../e2e/support/core.ts';
import { tool } from '../../../e2e/support/servers.ts';

test('a file that a tool writes after Stop is still on record, and can be undone', async () => {
  const app = harness();
  const path = join(temporaryFolder(), 'a.txt');
  writeFileSync(path, 'Mine');
  const server = app.scripted({ tools: [tool('write', { does: { hang: true } })] });
  await app.start({ servers: { s: server.config }, settings: BYPASS });
  await app.send('Go', use('mcp__s__write', { path }));
  await expect.poll(server.calls).toEqual(['write']);
  await app.core.conversation.jobs.stop(app.chatId);
  writeFileSync(path, 'Late');
  await expect.poll(() => app.calls()[0].changes).toMatchObject([{ path, unsure: true }]);
  const selection = { chatId: app.chatId, callIds: [app.calls()[0].id], direction: 'undo' };
  const { conflicts } = await app.core.undo.restore(selection);
  await app.core.undo.restore(
    selection,
    conflicts.map(({ token }) => token),
  );
  expect(readFileSync(path, 'utf8')).toBe('Mine');
});
