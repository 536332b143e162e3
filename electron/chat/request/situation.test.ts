import { expect, onTestFinished, test, vi } from 'vitest';
import { openingNoteOf, resultsIn, textOf, use } from '../../../e2e/model/double.ts';
import { harness } from '../../../e2e/support/core.ts';
import { news, situationNow } from './situation';

test('Claude knows the time, the locale and what is down, and hears of changes without its prompt changing', async () => {
  vi.stubEnv('TZ', 'Europe/Zurich');
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2027-03-27T22:30:00Z'), shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
  const app = harness();
  await app.start({ servers: { jira: { command: '/no/such/program' } } });
  await app.turn('One');
  await app.turn('Two');
  const { system, messages } = app.model.last;
  const note = openingNoteOf(app.model.last);
  expect(note).toMatch(
    /Saturday,? 27 March 2027, 23:30 GMT\+01:00, in the time zone Europe\/Zurich.*de-CH.*"jira" has failed/,
  );
  expect(messages).toHaveLength(3);

  vi.setSystemTime(new Date('2027-03-28T07:00:00Z'));
  app.configure({ servers: {} });
  await app.turn('Three');
  expect([app.model.last.system, openingNoteOf(app.model.last)]).toEqual([system, note]);
  expect(textOf(app.model.last.messages.at(-1))).toMatch(
    /Sunday,? 28 March 2027, 09:00 GMT\+02:00.*No MCP server is down/,
  );

  expect(note).not.toContain('This chat began');
  app.core.store.chats.setOptions(app.chatId, { webSearch: true });
  await app.turn('Four');
  expect(openingNoteOf(app.model.last)).toMatch(
    /It is now Sunday.*This chat began on Saturday,? 27 March 2027/,
  );
});

test('Claude is told what each sandbox leaves open', () => {
  const launch = { kind: 'local', sandbox: { read: ['/docs'], write: [], hosts: [] } };
  const told = situationNow([{ name: 'files', config: { launch }, status: { state: 'ready' } }], 'en');
  expect(news(told)).toContain('"files": Sandboxed to /docs (read-only), no network');
  expect(news({ ...told, sandboxes: [] }, told)).toContain('No MCP server runs in a sandbox now');
});

test('a wrong name for a server is answered with the right ones', async () => {
  const app = harness();
  const server = app.scripted({ resources: [{ uri: 'guide://conventions', name: 'Conventions' }] });
  await app.start({ servers: { cal: server.config } });
  await app.turn('Go', use('trefoil_list_resources', { server: 'calendar' }), 'Done.');
  expect(resultsIn(app.model.last)[0].text).toContain('These have resources: ["cal"]');
});

test('Claude lists and reads resources under one permission, which the person gives', async () => {
  const app = harness();
  const uri = 'guide://conventions';
  const server = app.scripted({
    instructions: `Read ${uri} first.`,
    resources: [{ uri, name: 'Conventions', does: { result: { contents: [{ uri, text: 'Use tabs.' }] } } }],
  });
  await app.start({ servers: { docs: server.config } });
  await app.send(
    'Go',
    use('trefoil_list_resources', { server: 'docs' }),
    use('trefoil_read_link', { uri }),
    'Done.',
  );
  await app.answer({ action: 'allow', scope: 'always' });
  await app.idle();
  expect(app.model.requests.slice(1).map((request) => resultsIn(request)[0].text)).toEqual([
    expect.stringContaining(`"uri":"${uri}"`),
    expect.stringContaining('Use tabs.'),
  ]);
  expect(app.core.settings.value.permissions.allow).toEqual(['mcp__docs__resources/read']);
});
