import { expect, test } from 'vitest';
import { use } from '../../../../e2e/model/double.ts';
import {
  attach,
  behindGateway,
  blocksIn,
  plainList,
  refusal,
  repliesIn,
  webPage,
} from '../../../../e2e/model/gateway.ts';
import { countTokens } from '../../../../e2e/model/rules.ts';
import { pdf, png } from '../../../../e2e/support/media.ts';
import { answering } from '../../../../e2e/support/servers.ts';
import { whatIsLeftOut } from '../../request/fitting';

const takingAtMost = (limit) => ({
  answer: ({ bytes }) => bytes > limit && webPage(413, '413 Request Entity Too Large'),
});
/** A decoder ignores what follows a PNG's end. */
const heavyPng = (bytes, fill) =>
  Buffer.concat([Buffer.from(png(40, 40), 'base64'), Buffer.alloc(bytes, fill)]).toString('base64');
const summaries = (app) => app.path().filter(({ kind }) => kind === 'summary');
const lastImage = (request) => blocksIn(request, 'image').at(-1)?.source.data;

test('a 26 MB PDF, which 32 MB of base64 cannot hold, is flagged and refused, and the draft is kept', async () => {
  const { app, gateway } = await behindGateway(takingAtMost(32e6));
  await attach(app, 'scan.pdf', pdf(1, { padding: 26e6 }));
  await expect(app.send('Read this')).rejects.toThrow(/scan\.pdf cannot be sent.*26 MB.*32 MB/);
  const [chip] = app.core.drafts.chips(app.chatId);
  expect([app.core.store.unsent.text(app.chatId), chip.name, gateway.sent(), app.path()]).toEqual([
    'Read this',
    'scan.pdf',
    [],
    [],
  ]);
  await expect.poll(() => app.core.drafts.chips(app.chatId)[0].state).toBe('ready');
  const [{ attachment }] = app.core.drafts.chips(app.chatId);
  expect(whatIsLeftOut(attachment.blocks, app.chat().scope.model, app.core.store.blobs)).toContain('32 MB');
});

test('of thirteen 2 MB screenshots the last is always seen, the oldest go by name, and nothing is summarised', async () => {
  const data = heavyPng(2e6, 1);
  const tools = [answering('screenshot', { content: [{ type: 'image', mimeType: 'image/png', data }] })];
  // Once the bytes are counted, the double gets a small copy, since checking them all takes it long.
  const answer = (request) => {
    const images = request.body ? blocksIn(request.body, 'image') : [];
    for (const { source } of images) source.data = png(40, 40);
    return takingAtMost(32e6).answer(request);
  };
  const { app, gateway } = await behindGateway({ answer }, { tools });
  await app.turn('Watch', ...Array(13).fill(use('mcp__s__screenshot')), 'Seen');
  const newest = gateway
    .sent()
    .slice(1)
    .map(({ messages }) => lastImage({ messages: messages.slice(-1) }) !== undefined);
  expect([newest, summaries(app), repliesIn(app)]).toEqual([Array(13).fill(true), [], ['Seen']]);
  expect(app.notices()).toEqual([
    expect.stringMatching(/^Left out \d+ images \(the result of screenshot\).*32 MB/),
  ]);
});

test('a lower limit is learned from a 413, and kept', async () => {
  const { app, gateway } = await behindGateway(takingAtMost(4.5e6));
  for (const number of [1, 2, 3, 4]) {
    await attach(app, `${number}.png`, heavyPng(1e6, number));
    await app.turn('Look');
    expect(lastImage(app.model.last) === heavyPng(1e6, number)).toBe(true);
  }
  expect(app.notices()).toEqual([
    expect.stringContaining('at most about 4.5 MB'),
    expect.stringContaining('(1.png, 2.png, and 3.png)'),
  ]);
  await app.start();
  await attach(app, 'large.png', heavyPng(4e6, 0));
  await expect(app.send('And this')).rejects.toThrow('4.5 MB');
  expect([gateway.sent().length, summaries(app)]).toEqual([5, []]);
});

test('where the person’s limit is too high, a 413 still costs only the oldest media', async () => {
  const { app } = await behindGateway(takingAtMost(2e6), {
    models: { 'claude-opus-5-6': { requestBytes: 50e6 } },
  });
  for (const number of [1, 2]) {
    await attach(app, `${number}.png`, heavyPng(1e6, number));
    await app.turn('Look');
  }
  expect([app.notices(), summaries(app), repliesIn(app).length]).toEqual([
    [expect.stringContaining('(1.png)')],
    [],
    2,
  ]);
});

test.each([
  [
    400,
    "This endpoint's maximum context length is 131072 tokens. However, you requested about 140000 tokens",
  ],
  [500, 'The number of tokens to keep from the initial prompt is greater than the context length'],
  [413, 'Too many tokens in the request'],
])('%i "%s" leads to a summary', async (status, message) => {
  const { app } = await behindGateway();
  await app.turn('One', 'First');
  await app.turn('Two', { error: { status, message } }, 'The gist', 'Second');
  expect([summaries(app), repliesIn(app), app.notices()]).toMatchObject([
    [{ text: 'The gist' }],
    ['First', 'Second'],
    [],
  ]);
});

test('a server that counts the reply against its window is asked for a shorter one', async () => {
  const words = "'max_tokens' is too large. This model's maximum context length is 4096 tokens";
  const answer = ({ body }) => body && countTokens(body) + body.max_tokens > 4_096 && refusal(400, words);
  const { app } = await behindGateway({ list: plainList('small'), answer });
  await app.turn('Hello', 'First');
  await app.turn('word '.repeat(1_400), 'Second');
  expect([repliesIn(app), app.notices(), summaries(app), app.cost().window]).toEqual([
    ['First', 'Second'],
    [],
    [],
    4_096,
  ]);
});

test('a PDF that the model cannot read is flagged, takes no room in the window, and is not taken for a cut', async () => {
  const { app } = await behindGateway({ list: plainList({ id: 'small', context_length: 32_768 }) });
  await attach(app, 'paper.pdf', pdf(9));
  await app.turn('Read this', 'I cannot');
  const [{ blocks }] = app.path()[0].attachments;
  expect(whatIsLeftOut(blocks, app.chat().scope.model, app.core.store.blobs)).toContain(
    'small cannot read PDFs',
  );
  expect([repliesIn(app), app.notices(), app.cost().total - app.cost().tools < 1_000]).toEqual([
    ['I cannot'],
    [],
    true,
  ]);
});
