import { createHash, generateKeyPairSync } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { parseJson, withStandIns } from '#shared/json/exact-json';
import { ModelDouble } from '../../../e2e/model/double.ts';
import { AWS_KEYS, CloudDouble, GOOGLE_TOKEN, signedBy } from '../../../e2e/support/network/cloud.ts';
import { isWindows } from '../../../e2e/support/platform.ts';
import { withExactNumbers } from '../api/client';
import { connectCloud } from './connect';

const MESSAGE = { max_tokens: 100, messages: [{ role: 'user', content: 'Hello' }] };
const REPLY = 'Grüße from the cloud, in more than one piece of the stream.';
const OPUS = 'us.anthropic.claude-opus-4-6-v1:0';
const ADC = '.config/gcloud/application_default_credentials.json';
const USER = { type: 'authorized_user', client_id: 'id', client_secret: 'secret', refresh_token: 'refresh' };

let cloud, home;

beforeEach(async () => {
  cloud = await new CloudDouble(await new ModelDouble().start()).start();
  cloud.model.fallback = REPLY;
  home = mkdtempSync(join(tmpdir(), 'trefoil-cloud-'));
  vi.stubEnv('HOME', home);
  for (const name of [
    'ANTHROPIC_API_KEY',
    'ANTHROPIC_AUTH_TOKEN',
    'ANTHROPIC_FOUNDRY_RESOURCE',
    'AWS_BEARER_TOKEN_BEDROCK',
  ])
    vi.stubEnv(name, 'not-for-the-cloud');
  vi.stubEnv('ANTHROPIC_CUSTOM_HEADERS', 'X-Gateway: not-for-the-cloud\nAuthorization: not-for-the-cloud');
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await Promise.all([cloud.close(), cloud.model.close()]);
  rmSync(home, { recursive: true });
});

function write(name, content, mode?) {
  const path = join(home, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content), { mode });
  return path;
}

const connect = (endpoint, env = {}, model?) =>
  connectCloud(
    { address: cloud.url, headers: { 'X-Team': 'blue' }, ...endpoint },
    { fetch: withExactNumbers(cloud.fetch), env: { HOME: home, ...env }, model },
  );

/** Sends a message, checks what holds on every platform, and gives the request as it arrived. */
async function send(client, model, extra = {}) {
  let text = '';
  for await (const event of await client.beta.messages.create({ ...MESSAGE, ...extra, model, stream: true }))
    text += event.delta?.text ?? '';
  expect(text).toBe(REPLY);
  expect(cloud.last.headers['x-team']).toBe('blue');
  expect(JSON.stringify(cloud.last)).not.toContain('not-for-the-cloud');
  return cloud.last;
}

const needsSettings = (words) => ({
  message: expect.stringContaining(words),
  remedies: expect.arrayContaining(['settings']),
});
const tokenHosts = () => cloud.tokenRequests.map(({ host }) => host);

describe('Bedrock', () => {
  const BEDROCK = { type: 'bedrock', region: 'eu-west-1' };
  const chat = async (endpoint, env?, model = OPUS) =>
    send(await connect({ ...BEDROCK, ...endpoint }, env, model), model);
  const keysOf = (id) =>
    `aws_access_key_id = ${id}\naws_secret_access_key = ${AWS_KEYS.AWS_SECRET_ACCESS_KEY}\n`;

  test.each([
    OPUS,
    'anthropic.claude-opus-4-6-v1',
    'global.anthropic.claude-sonnet-5-6',
    'arn:aws:bedrock:eu-west-1:123456789012:application-inference-profile/a1b2',
  ])('%s goes to the runtime, signed, and its event stream is read', async (model) => {
    const request = await chat({}, AWS_KEYS, model);
    expect(request.path).toBe(`/model/${model.replace('/', '%2F')}/invoke-with-response-stream`);
    expect(request.body).toEqual({ ...MESSAGE, anthropic_version: 'bedrock-2023-05-31' });
    expect(signedBy(request)).toBe('AKIDMADEUP/eu-west-1/bedrock');
  });

  test.each([OPUS, 'anthropic.claude-opus-4-8'])(
    'a long number is sent whole and signed, for %s',
    async (model) => {
      const schema = '{"type":"object","properties":{"id":{"const":1234567890123456789}}}';
      const tools = withStandIns([{ name: 'find', input_schema: parseJson(schema) }]);
      const request = await send(await connect(BEDROCK, AWS_KEYS, model), model, { tools });
      expect(String(request.raw)).toContain(schema);
      expect(signedBy(request)).toMatch(/^AKIDMADEUP\/eu-west-1\/bedrock/);
    },
  );

  test('a plain id goes to Mantle', async () => {
    const model = 'anthropic.claude-opus-4-8';
    const request = await chat({ address: undefined }, AWS_KEYS, model);
    expect(request.headers['x-meant-for']).toBe('bedrock-mantle.eu-west-1.api.aws');
    expect(request.path).toBe('/anthropic/v1/messages');
    expect(request.body).toEqual({ ...MESSAGE, model, stream: true });
    expect(signedBy(await chat({}, AWS_KEYS, model))).toBe('AKIDMADEUP/eu-west-1/bedrock-mantle');
  });

  test.each([OPUS, 'anthropic.claude-opus-4-8'])('an API key comes first, for %s', async (model) => {
    const env = { ...AWS_KEYS, AWS_BEARER_TOKEN_BEDROCK: 'from-terminal' };
    expect((await chat({ key: 'saved' }, env, model)).headers.authorization).toBe('Bearer saved');
    expect((await chat({}, env, model)).headers.authorization).toBe('Bearer from-terminal');
  });

  test("a chosen profile gives the keys and the region, over the terminal's", async () => {
    write('.aws/config', '[profile work]\nregion = ap-south-1');
    write('.aws/credentials', `[work]\n${keysOf('AKIDWORK')}`);
    const chosen = await chat({ profile: 'work', region: '' }, { ...AWS_KEYS, AWS_REGION: 'us-east-1' });
    expect(signedBy(chosen)).toBe('AKIDWORK/ap-south-1/bedrock');
    expect(signedBy(await chat({}, { AWS_PROFILE: 'work' }))).toBe('AKIDWORK/eu-west-1/bedrock');
  });

  test.skipIf(isWindows)("credential_process is found on the terminal's PATH", async () => {
    const printed = {
      Version: 1,
      AccessKeyId: 'AKIDPROGRAM',
      SecretAccessKey: AWS_KEYS.AWS_SECRET_ACCESS_KEY,
    };
    write('bin/print-keys', `#!/bin/sh\necho '${JSON.stringify(printed)}'`, 0o755);
    write('.aws/config', '[default]\ncredential_process = print-keys');
    expect(signedBy(await chat({}, { PATH: join(home, 'bin') }))).toMatch(/^AKIDPROGRAM/);
  });

  test('SSO and a role are fetched once, with the given fetch', async () => {
    write(
      '.aws/config',
      `[default]\nrole_arn = arn:aws:iam::1:role/claude\nsource_profile = sso
[profile sso]\nsso_session = office\nsso_account_id = 1\nsso_role_name = Staff
[sso-session office]\nsso_region = us-west-2\nsso_start_url = https://office.test/start`,
    );
    await expect(chat({})).rejects.toMatchObject(needsSettings('aws sso login'));
    const token = { accessToken: 'sso-token', expiresAt: new Date(Date.now() + 3_600_000) };
    write(`.aws/sso/cache/${createHash('sha1').update('office').digest('hex')}.json`, token);
    expect(signedBy(await chat({}))).toMatch(/^ASIAROLE/);
    expect(tokenHosts()).toEqual(['portal.sso.us-west-2.amazonaws.com', 'sts.eu-west-1.amazonaws.com']);
    expect(cloud.tokenRequests[1].headers.authorization).toContain('ASIASSO');
  });

  test('a web identity is exchanged for a role', async () => {
    const env = {
      AWS_ROLE_ARN: 'arn:aws:iam::1:role/claude',
      AWS_WEB_IDENTITY_TOKEN_FILE: write('token', 'jwt'),
    };
    expect(signedBy(await chat({}, env))).toMatch(/^ASIAROLE/);
  });

  test.each([
    [{}, '', 'No AWS credentials were found'],
    [{ region: undefined }, '', 'needs a region'],
    [{ region: 'US East' }, '', 'is not a region'],
    [{ profile: 'typo' }, '', '"typo" does not exist'],
    [{}, '[default]\nrole_arn = a\ncredential_source = EcsContainer', 'never calls'],
    [{}, '[default]\nrole_arn = a\nsource_profile = default', 'its own source_profile'],
    [{}, '[default]\ncredential_process = echo locked >&2 && false', 'locked'],
  ])('%j with %j says what to do', async (endpoint, config, words) => {
    write('.aws/config', config);
    await expect(connect({ ...BEDROCK, ...endpoint })).rejects.toMatchObject(needsSettings(words));
    expect(cloud.tokenRequests).toEqual([]);
  });
});

describe('Vertex', () => {
  const VERTEX = { type: 'vertex', region: 'global', project: 'my-project' };
  const HAIKU = 'claude-haiku-4-5@20251001';

  test("gcloud's sign-in is exchanged once, with the given fetch", async () => {
    write(ADC, USER);
    const { path, headers, body } = await send(await connect({ ...VERTEX, address: undefined }), HAIKU);
    expect(path).toBe(
      `/v1/projects/my-project/locations/global/publishers/anthropic/models/${HAIKU}:streamRawPredict`,
    );
    expect(headers).toMatchObject({
      authorization: `Bearer ${GOOGLE_TOKEN}`,
      'x-meant-for': 'aiplatform.googleapis.com',
    });
    expect(body).toEqual({ ...MESSAGE, stream: true, anthropic_version: '2026-10-21' });
    expect(tokenHosts()).toEqual(['oauth2.googleapis.com']);
  });

  test("a service account's file gives the project", async () => {
    const key = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({
      type: 'pkcs8',
      format: 'pem',
    });
    const account = {
      type: 'service_account',
      project_id: 'its-own',
      client_email: 'a@b.test',
      private_key: key,
    };
    const env = { GOOGLE_APPLICATION_CREDENTIALS: write('key.json', account), CLOUD_ML_REGION: 'us-east5' };
    const { path, headers } = await send(await connect({ type: 'vertex' }, env), HAIKU);
    expect(path).toMatch(/^\/projects\/its-own\/locations\/us-east5\//);
    expect(headers.authorization).toBe(`Bearer ${GOOGLE_TOKEN}`);
  });

  test('impersonation uses the given fetch for both tokens', async () => {
    write(ADC, {
      type: 'impersonated_service_account',
      source_credentials: cloud.googleCredentials,
      service_account_impersonation_url: `${cloud.url}/v1/projects/-/serviceAccounts/a@b.test:generateAccessToken`,
    });
    expect((await send(await connect(VERTEX), HAIKU)).headers.authorization).toBe('Bearer impersonated');
    expect(tokenHosts()).toEqual([new URL(cloud.url).host, 'iamcredentials.googleapis.com']);
  });

  test.each([
    [{}, undefined, 'No Google credentials were found'],
    [{}, 'not JSON', 'holds no Google credentials'],
    [{ project: undefined }, USER, 'needs a project'],
    [{ region: undefined }, USER, 'needs a region'],
    [{}, USER, 'invalid_grant'],
  ])('%j with %j says what to do', async (endpoint, file, words) => {
    cloud.refuseTokens = true;
    if (file) write(ADC, file);
    await expect(connect({ ...VERTEX, ...endpoint })).rejects.toMatchObject(needsSettings(words));
  });

  test("a token is not fetched from a machine's own service", async () => {
    write(ADC, { type: 'external_account', credential_source: { url: `${cloud.url}/identity` } });
    await expect(connect(VERTEX)).rejects.toMatchObject(needsSettings('never calls'));
    expect(cloud.tokenRequests).toEqual([]);
  });
});

describe('Foundry', () => {
  const env = { ANTHROPIC_FOUNDRY_API_KEY: 'from-terminal' };

  test('the key goes with the name of a deployment', async () => {
    const { path, headers, body } = await send(
      await connect({ type: 'foundry', key: 'saved' }, env),
      'my-opus',
    );
    expect(path).toBe('/v1/messages');
    expect([headers['x-api-key'], headers.authorization]).toEqual(['saved', undefined]);
    expect(body).toEqual({ ...MESSAGE, model: 'my-opus', stream: true });
  });

  test.each([
    'Office-AI',
    'office-ai.services.ai.azure.com',
    'https://office-ai.services.ai.azure.com/anthropic/v1/messages',
    'https://office-ai.services.ai.azure.com/api/projects/chat',
    'https://office-ai.cognitiveservices.azure.com/',
    'https://ai.azure.com/foundryProject/overview?wsid=%2Fsubscriptions%2F1%2Faccounts%2Foffice-ai%2Fprojects%2Fchat',
    'https://ai.azure.com/nextgen/r/abc,group,,office-ai,chat/build',
    'https://portal.azure.com/#@office/resource/subscriptions/1/providers/Microsoft.CognitiveServices/accounts/office-ai/overview',
  ])("%s is the resource, and gets the terminal's key", async (address) => {
    expect(await connect({ type: 'foundry', address }, env)).toMatchObject({
      baseURL: 'https://office-ai.services.ai.azure.com/anthropic',
      apiKey: 'from-terminal',
    });
  });

  test.each([
    [{}, 'needs an API key'],
    [{ address: undefined }, 'name or address'],
    [{ address: 'https://ai.azure.com/' }, 'name or address'],
    [{ address: 'my resource' }, 'name or address'],
  ])('%j says what to do', async (endpoint, words) => {
    await expect(connect({ type: 'foundry', ...endpoint }, env)).rejects.toMatchObject(needsSettings(words));
  });
});
