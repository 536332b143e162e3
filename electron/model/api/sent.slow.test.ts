import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { stringifyJson } from '#shared/json/exact-json';
import { use } from '../../../e2e/model/double.ts';
import { saveProvider } from '../../../e2e/model/gateway.ts';
import { BYPASS, harness } from '../../../e2e/support/core.ts';
import { AWS_KEYS, CloudDouble, signedBy } from '../../../e2e/support/network/cloud.ts';
import { tool } from '../../../e2e/support/servers.ts';

const LONG_NUMBER = '{"id":1234567890123456789}';
const OVERLOADED = { error: { status: 529, message: 'Overloaded', headers: { 'retry-after': '0' } } };
const TOO_LONG = { error: { status: 400, message: 'prompt is too long' } };
const MODELS = ['claude-opus-5-6', 'claude-haiku-4-5'];

test.each([
  ['anthropic', MODELS, {}],
  ['foundry', MODELS, {}],
  ['vertex', MODELS, { region: 'global', project: 'p', key: '' }],
  [
    'bedrock',
    ['us.anthropic.claude-opus-5-6-v1:0', 'anthropic.claude-haiku-4-5'],
    { region: 'us-east-1', key: '' },
  ],
])(
  '%s gets what a fresh encoding gives, through retries, a change of model, a summary and an edit',
  async (type, models, form) => {
    const app = harness();
    const cloud = await new CloudDouble(await app.model.start()).start();
    onTestFinished(() => cloud.close());
    const google = join(app.home, 'google.json');
    writeFileSync(google, JSON.stringify(cloud.googleCredentials));
    const servers = { s: app.scripted({ tools: [tool('a')] }).config };
    const env = { ...AWS_KEYS, GOOGLE_APPLICATION_CREDENTIALS: google };
    const { store, conversation } = await app.start({ env, servers, settings: BYPASS });
    const fields = { type, name: 'work', address: cloud.url, models: models.join('\n'), ...form };
    expect(await saveProvider(app, fields)).toBe('saved');
    app.chooseModel('work', models[0]);
    app.chat().markUsed('Long');
    for (let n = 0; n < 40; n++) {
      store.entries.append(app.chatId, { kind: 'user', text: `Grüße 😀 ${n}`, attachments: [] });
      const blocks = [{ type: 'text', text: `"$&" ${n}` }];
      store.entries.append(app.chatId, { kind: 'assistant', model: '', blocks, stopReason: 'end_turn' });
    }
    const stream = vi.spyOn(app.core.models, 'stream');
    cloud.requests.length = 0;

    const call = { thinking: 'Hm', calls: [{ name: 'mcp__s__a', json: LONG_NUMBER }] };
    const changeModel = () => (app.chooseModel('work', models[1]), use('mcp__s__a'));
    await app.turn('Go', call, OVERLOADED, call, changeModel, call, TOO_LONG, 'A summary', call, 'Done');
    await conversation.edit(app.chatId, app.path()[50].id, 'Edited');
    await app.idle();

    const fresh = stream.mock.calls.map(([, , { messages }]) => `"messages":${stringifyJson(messages)}`);
    expect(cloud.requests.map(({ raw }, n) => raw.includes(fresh[n]))).toEqual(Array(10).fill(true));
    expect(fresh[1]).toContain(LONG_NUMBER);
    expect(fresh[7]).toContain('A summary');
    expect(cloud.requests[4].model).toBe(models[1]);
    expect(cloud.requests.every((request) => signedBy(request))).toBe(type === 'bedrock');
  },
);
