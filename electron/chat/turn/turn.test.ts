import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { canonical } from '../../../e2e/model/rejection.ts';
import { gate, resultsIn, systemOf, textOf, toolsIn, use } from '../../../e2e/model/double.ts';
import { BYPASS, harness } from '../../../e2e/support/core.ts';
import { png } from '../../../e2e/support/media.ts';
import { answering, sample, tool } from '../../../e2e/support/servers.ts';

const refusal = (message, details?) => ({ error: { status: 400, message, details } });
const names = (tools) => tools.map(({ name }) => name).filter((name) => name.startsWith('mcp__'));
const thinkingIn = (request) =>
  request.messages.flatMap(({ content }) => content).filter(({ type }) => type === 'thinking');

async function withTools(tools, settings = {}) {
  const app = harness();
  const server = app.scripted({ tools });
  await app.start({ servers: { s: server.config }, settings: { ...BYPASS, ...settings } });
  const relist = async (now) => {
    server.change({ tools: now });
    await expect
      .poll(() => app.core.servers.get('s').catalog.tools.map(({ name }) => name))
      .toEqual(now.map(({ name }) => name));
  };
  return { app, server, relist };
}

test('each request extends the one before it, through tool loops, list changes and a restart', async () => {
  const { app, relist } = await withTools([tool('a')]);
  await app.turn('One', { calls: [{ name: 'mcp__s__a' }, { name: 'mcp__s__a' }] });
  await relist([tool('b')]);
  await app.turn('Two', use('mcp__s__b'));
  await app.start();
  await app.turn('Three');
  const { requests } = app.model;
  expect(requests).toHaveLength(5);
  for (const [index, request] of requests.slice(1).entries()) {
    expect(
      canonical({ ...request, messages: request.messages.slice(0, requests[index].messages.length) }),
    ).toBe(canonical(requests[index]));
  }
  expect(app.model.last.cache_control).toEqual({ type: 'ephemeral' });
  expect(thinkingIn(app.model.last)).toHaveLength(4);
  expect(names(toolsIn(app.model.last))).toEqual(['mcp__s__b']);
});

test('a model that takes no tool changes gets a rebuilt list, and a switch back drops the thinking that this invalidated', async () => {
  const { app, relist } = await withTools([tool('a')], { model: 'claude-sonnet-5' });
  await app.turn('One');
  await relist([tool('b')]);
  await app.turn('Two');
  expect(names(app.model.last.tools)).toEqual(['mcp__s__b']);
  app.core.store.chats.setOptions(app.chatId, { model: 'claude-opus-5-6' });
  await app.turn('Three');
  expect(app.model.requests).toHaveLength(3);
});

test('when the API refuses tool changes, the list is rebuilt without thinking, and they are not tried again', async () => {
  const { app, relist } = await withTools([tool('a')]);
  await app.turn('One');
  await relist([tool('b')]);
  await app.turn('Two', refusal('messages.3: Unexpected role "system"'));
  expect([names(app.model.last.tools), thinkingIn(app.model.last)]).toEqual([['mcp__s__b'], []]);
  await relist([tool('c')]);
  await app.turn('Three');
  expect(names(app.model.last.tools)).toEqual(['mcp__s__c']);
  expect(app.notices()).toEqual([expect.stringContaining('does not support tool changes')]);
});

test('a tool that the API refuses is left out alone, whether it was there from the start or came later', async () => {
  const { app, relist } = await withTools([tool('a'), tool('bad')]);
  await app.turn('One', refusal('tools.1.custom.input_schema: JSON schema is invalid'));
  await relist([tool('a'), tool('bad'), tool('good'), tool('worse')]);
  await app.turn('Two', refusal('messages.3.content.1.tool.definition.input_schema: JSON schema is invalid'));
  expect(names(toolsIn(app.model.last))).toEqual(['mcp__s__a', 'mcp__s__good']);
  expect(thinkingIn(app.model.last)).toHaveLength(1);
  expect(app.notices()).toEqual([
    expect.stringContaining('The tool bad of s can’t be used'),
    expect.stringContaining('The tool worse of s can’t be used'),
  ]);
});

test('an image that the API refuses is left out for good, and the others stay', async () => {
  const content = [1, 2].map((side) => ({ type: 'image', mimeType: 'image/png', data: png(side, side) }));
  const { app } = await withTools([answering('shot', { content })]);
  await app.turn(
    'One',
    use('mcp__s__shot'),
    refusal('Could not process image', {
      error_code: 'media_processing_failed',
      paths: ['messages.2.content.0.content.0'],
    }),
  );
  await app.start();
  await app.turn('Two');
  expect(resultsIn(app.model.last)[0].content).toMatchObject([
    { type: 'text' },
    { source: { data: png(2, 2) } },
  ]);
  expect(app.notices()).toEqual([expect.stringContaining('Left out 1 image (the result of shot)')]);
});

test('more images than the model takes never reach the API', async () => {
  const content = Array(60).fill({ type: 'image', mimeType: 'image/png', data: png(1, 1) });
  const { app } = await withTools([answering('shots', { content })], { model: 'claude-haiku-4-5' });
  await app.turn('Go', use('mcp__s__shots'), use('mcp__s__shots'));
  expect(app.model.requests).toHaveLength(3);
  expect(app.notices()).toEqual([expect.stringContaining('Left out 60 images')]);
});

test('after a signature error that thinking is dropped for good', async () => {
  const { app } = await withTools([]);
  await app.turn('One');
  await app.turn('Two', refusal('messages.1.content.0: Invalid `signature` in `thinking` block'));
  await app.turn('Three');
  expect(app.model.requests.map((request) => thinkingIn(request).length)).toEqual([0, 1, 0, 1]);
});

test.each([
  ['max_tokens', '{"path": "/tmp', /length limit.*not run/],
  ['max_tokens', '{}', /length limit.*not run/],
  ['tool_use', '{"path": ', /not run/],
  ['refusal', '{}', /declined/],
  ['model_context_window_exceeded', '{}', /window is full/],
  ['schema_enforcement_failed', '{}', /discarded/],
  ['something_new', '{}', /ended early \(something_new\)/],
])(
  'a reply that ends with %s and the input %s runs nothing and is explained',
  async (stopReason, json, explanation) => {
    const { app, server } = await withTools([tool('a')]);
    await app.turn('Go', { text: 'Let me', calls: [{ name: 'mcp__s__a', json }], stopReason });
    await app.core.conversation.resume(app.chatId);
    await app.idle();
    expect(server.calls()).toEqual([]);
    expect(app.notices()).toEqual([expect.stringMatching(explanation)]);
    expect(app.model.requests).toHaveLength(2);
  },
);

test('empty replies, blank text and repeated ids from a lax endpoint do not poison the history', async () => {
  const { app } = await withTools([tool('a')]);
  const lax = {
    text: '\n\n',
    calls: [
      { id: 'call.0', name: 'mcp__s__a' },
      { id: 'call_1', name: 'mcp__s__a' },
    ],
  };
  await app.turn('One', lax, lax, {});
  await app.turn('Two');
  expect(app.model.requests).toHaveLength(4);
});

test('overload is retried, and a dropped stream keeps its text', async () => {
  const { app } = await withTools([]);
  await app.turn(
    'Go',
    { error: { status: 529, message: 'Overloaded', headers: { 'retry-after-ms': '1' } } },
    { text: 'So far', cut: true },
  );
  expect(app.path().slice(-2)).toMatchObject([
    { kind: 'assistant', blocks: [{ text: 'So far' }] },
    { kind: 'notice', remedies: expect.arrayContaining(['retry']) },
  ]);
});

test('a message sent during a reply waits its turn, and Stop gives it back', async () => {
  const { app } = await withTools([]);
  const rest = gate();
  await app.send('One', { text: ['First', rest] }, { text: ['Second', gate()] });
  const queued = ['Two', 'Three'].map((text) => app.core.conversation.send(app.chatId, text));
  rest.open();
  await expect.poll(() => app.model.requests).toHaveLength(2);
  await app.core.conversation.jobs.stop(app.chatId);
  await Promise.all(queued);
  expect(app.model.last.messages.map(textOf)).toEqual(['One', 'First', 'Two']);
  expect(app.core.store.unsent.text(app.chatId)).toBe('Three');
});

test('instructions are capped and marked, and a late server’s never go in a system message', async () => {
  const app = harness();
  const early = app.scripted({ instructions: `</server_instructions>${'x'.repeat(9_000)}` }).config;
  await app.start({ servers: { early } });
  await app.turn('One');
  expect(systemOf(app.model.last)).toMatch(
    /<server_instructions server="early" note="These are the MCP server’s own words[^]*&lt;\/server_instructions>x{4000,4096}…\n<\/server_instructions>$/,
  );
  app.configure({
    servers: { early, late: app.scripted({ instructions: 'Be late', tools: [tool('a')] }).config },
  });
  await app.turn('Two');
  expect(app.model.last.messages.filter((message) => textOf(message).includes('Be late'))).toMatchObject([
    { role: 'user' },
  ]);
});

test('“prompt is too long” leads to a summary, and the new message stays as it was', async () => {
  const { app } = await withTools([tool('a')]);
  await app.turn('Remember the quinces', use('mcp__s__a'));
  await app.turn('And now?', refusal('prompt is too long: 1000001 tokens'), 'They want quinces.', 'Quinces.');
  expect(textOf(app.model.requests.at(-2).messages[0])).toContain('Remember the quinces');
  expect(app.model.last.messages.map(textOf)).toEqual([
    expect.stringContaining('They want quinces.'),
    'And now?',
  ]);
  expect(app.path().filter(({ kind }) => kind === 'user')).toHaveLength(2);
});

test('a long tool loop checks in', async () => {
  const { app, server } = await withTools([tool('a')]);
  app.model.fallback = use('mcp__s__a');
  await app.turn('Go');
  expect(server.calls()).toHaveLength(50);
  expect(app.notices()).toEqual([expect.stringContaining('50 times')]);
});

test('when a reply fails, what was queued goes back to the draft in order', async () => {
  const { app } = await withTools([]);
  const rest = gate();
  await app.send('One', { text: ['Half', rest], cut: true });
  const queued = ['Two', 'Three'].map((text) => app.core.conversation.send(app.chatId, text));
  rest.open();
  await Promise.all(queued);
  expect([app.model.requests.length, app.core.store.unsent.text(app.chatId)]).toEqual([1, 'Two\n\nThree']);
});

test('a call that waits behind another can be cancelled by itself', async () => {
  const { app, server } = await withTools([tool('slow', { does: { hang: true } }), tool('next')]);
  await app.send('Go', { calls: [{ name: 'mcp__s__slow' }, { name: 'mcp__s__next' }] });
  await expect.poll(server.calls).toEqual(['slow']);
  const call = (name) => app.calls().find((one) => one.tool === name);
  app.core.runner.cancel(call('next').id);
  await expect.poll(() => call('next').state).toBe('never-ran');
  app.core.runner.cancel(call('slow').id);
  await app.idle();
  expect(server.calls()).toEqual(['slow']);
});

test('a file goes as it is when it is sent, and a prompt from a form takes the attachments along', async () => {
  const app = harness();
  const { drafts, conversation } = await app.start({ servers: { notebook: sample } });
  const path = `${app.home}/a.txt`;
  const attach = async (text) => {
    writeFileSync(path, text);
    drafts.attach(app.chatId, { kind: 'file', path });
    await expect.poll(() => drafts.chips(app.chatId)[0].state).toBe('ready');
  };
  await attach('Old words');
  writeFileSync(path, 'New words');
  await app.turn('Read');
  await attach('More words');
  await conversation.runPrompt(app.chatId, {
    server: 'notebook',
    name: 'draft_note',
    arguments: { topic: 'cats' },
  });
  await app.idle();
  expect([
    JSON.stringify(app.model.last.messages).match(/(Old|New|More) words/g),
    drafts.chips(app.chatId),
  ]).toEqual([['New words', 'More words'], []]);
});
