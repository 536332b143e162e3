import { use } from '../model/double.ts';
import { allowing, expect, test } from '../support/app.ts';
import { killRepeatedly } from '../support/kills.ts';
import { tool } from '../support/servers.ts';

test('killed at 20 points, the app keeps every message, repeats no call, and goes on', async ({
  trefoil,
}) => {
  test.setTimeout(300_000);
  await killRepeatedly(trefoil, 20);
});

test('/compact after a kill in a call does not take up the work again', async ({ trefoil, model }) => {
  const server = trefoil.scripted({ tools: [tool('slow', { does: { hang: true } })] });
  await trefoil.launch({ servers: { s: server.config }, settings: allowing('s') });
  model.script(use('mcp__s__slow'), 'A summary.');
  await trefoil.send('Go');
  await expect.poll(server.calls).toEqual(['slow']);
  await trefoil.kill();
  await trefoil.launch();
  await trefoil.send('/compact ');
  await trefoil.finished('The last reply is unfinished.');
  expect(model.requests).toHaveLength(2);
});
