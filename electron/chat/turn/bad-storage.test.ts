import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { gate, resultsIn, textOf, use } from '../../../e2e/model/double.ts';
import { BYPASS, harness } from '../../../e2e/support/core.ts';
import { pageLimiter } from '../../../e2e/support/full-disk.ts';
import { png } from '../../../e2e/support/media.ts';
import { answering, textResult } from '../../../e2e/support/servers.ts';
import { Entries } from '../../store/entries/entries';
import { CannotSave } from '../../store/sqlite/faults';

const stepOf = (app) => app.core.conversation.jobs.activities[app.chatId]?.step;

/** A file where the folder should be refuses even root. */
async function payingWithoutBlobs() {
  const app = harness();
  const server = app.scripted({ tools: [answering('pay', textResult('Paid, receipt 7'))] });
  await app.start({ servers: { s: server.config }, settings: BYPASS });
  const blobs = join(app.home, 'blobs');
  writeFileSync(blobs, '');
  await app.send('Pay', use('mcp__s__pay'));
  await expect.poll(() => stepOf(app)?.reason).toContain(`cannot save to ${blobs}`);
  return { app, server, mend: () => rmSync(blobs) };
}

test('a result that cannot be saved waits, through Stop too, and then reaches Claude', async () => {
  const { app, server, mend } = await payingWithoutBlobs();
  void app.core.conversation.jobs.stop(app.chatId);
  expect(stepOf(app)).toMatchObject({ kind: 'saving', stopped: true });
  mend();
  await app.turn('Did it work?');
  expect([resultsIn(app.model.last), server.calls()]).toMatchObject([[{ text: 'Paid, receipt 7' }], ['pay']]);
});

test('if the app quits first, Claude is still told that the call ran, and what it said', async () => {
  const { app } = await payingWithoutBlobs();
  await app.start();
  await app.turn('Did it work?');
  const [{ text, is_error: isError }] = resultsIn(app.model.last);
  expect([text, isError]).toEqual([expect.stringMatching(/^The call ran\.[^]*Paid, receipt 7$/), undefined]);
});

/** A long reply has ended on a full disk, after its first word was saved. */
async function replyWithoutRoom(beforeFull?) {
  const allowPages = pageLimiter();
  const app = harness();
  const { store } = await app.start();
  const [long, rest] = ['word '.repeat(20_000), gate()];
  await app.send('One', { text: ['Start ', rest, long] });
  await expect.poll(() => store.unsent.streams()[0].text).toBe('Start ');
  beforeFull?.(app);
  allowPages(1);
  rest.open();
  await expect.poll(() => stepOf(app).reason).toContain('disk is full');
  return { app, whole: `Start ${long}`, makeRoom: () => allowPages(1_000_000) };
}

const refuse = (object, method) =>
  vi.spyOn(object, method).mockImplementationOnce(() => {
    throw new CannotSave('the disk', 'full');
  });

test('neither Stop nor a refused deletion loses a finished reply that waits for disk room', async () => {
  const { app, whole, makeRoom } = await replyWithoutRoom();
  const { conversation, streams, organiser, store } = app.core;
  refuse(store.chats, 'mark');
  await expect(organiser.delete(app.chatId)).rejects.toThrow('cannot save');
  const stopped = conversation.jobs.stop(app.chatId);
  expect(streams.soFar(app.chatId)[0].text).toBe(whole);
  makeRoom();
  await stopped;
  await app.turn('Two');
  expect(app.model.last.messages.map(textOf)).toEqual(['One', whole, 'Two']);
});

test('quitting then keeps what had been saved of it, even if the disk is still full at the next launch', async () => {
  const { app } = await replyWithoutRoom();
  await app.stop();
  const refusal = refuse(Entries.prototype, 'append');
  onTestFinished(() => refusal.mockRestore());
  await app.start();
  await app.turn('Two');
  expect(app.model.last.messages.map(textOf)).toEqual(['One', 'Start ', 'Two']);
});

test('a queued message that cannot be moved back at once returns to the draft once', async () => {
  const { app, makeRoom } = await replyWithoutRoom(
    (early) => void early.core.conversation.send(early.chatId, 'Two'),
  );
  const { conversation, store } = app.core;
  refuse(store.unsent, 'moveBack');
  void conversation.jobs.stop(app.chatId);
  makeRoom();
  app.core.drafts.saveText(app.chatId, 'Two');
  await expect.poll(() => store.unsent.outgoing()).toEqual([]);
  expect(store.unsent.text(app.chatId)).toBe('Two');
});

test.each([
  ['an emptied image', 'a.png', Buffer.from(png(3, 3), 'base64'), () => ''],
  ['an image of zeros', 'a.png', Buffer.from(png(3, 3), 'base64'), ({ length }) => Buffer.alloc(length)],
  [
    'a text that was cut short',
    'a.txt',
    Buffer.from('long text '.repeat(5_000)),
    (bytes) => bytes.subarray(0, 4_096),
  ],
])(
  '%s is reported once, the chat goes on, and attaching it again repairs it',
  async (_what, name, bytes, spoil) => {
    const app = harness();
    const path = join(app.home, name);
    writeFileSync(path, bytes);
    const sendFile = () => (app.core.drafts.attach(app.chatId, { kind: 'file', path }), app.turn('Look'));
    await app.start();
    await sendFile();
    const [whole] = app.model.last.messages;
    const folder = join(app.home, 'blobs', app.chatId);
    for (const file of readdirSync(folder))
      writeFileSync(join(folder, file), spoil(readFileSync(join(folder, file))));

    await app.start();
    await app.turn('And now?');
    const [left] = app.model.last.messages;
    expect(textOf(left)).toContain('stored copy is missing');
    await sendFile();
    expect([
      textOf(app.model.last.messages[0]),
      app.model.last.messages.at(-1).content,
      app.notices(),
    ]).toEqual([textOf(left), whole.content.slice(1), [expect.stringContaining(`${name} is missing`)]]);
  },
);
