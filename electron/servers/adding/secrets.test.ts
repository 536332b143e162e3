import { expect, test } from 'vitest';
import { launchIdentity } from '../config/identity';
import { interpretServer } from '../config/server-config';
import { expandVariables } from '../config/variables';
import { describePlace, escapedFor } from './secret-places';
import { extractSecrets } from './secrets';

const S = 'wk_s3cr3tValue';
const json = JSON.stringify;
const LONG = `s3cr3t${'Ab1'.repeat(10)}`;

test.each([
  ['W_HEADERS', `{"Authorization": "Bearer ${S}", "Version": "2022-06-28"}`],
  ['AUTH_HEADERS', `{"Authorization":"Bearer ${S}"}`],
  ['CREDENTIALS', json({ user: 'me', p: S })],
  ['CONFIG', json({ db: { password: `two "s3cr3t" words` }, hosts: [{ apiKey: S }] }, null, 2)],
  ['CONFIG', json({ inner: json({ token: S }) })],
  ['CONFIG', json([{ name: 'X-Api-Key', value: S }])],
  ['CONFIG', `{'api_key': '${S}'}`],
  ['CONFIG', `depth: 2\ntoken: ${S}\nunits: m`],
  ['HEADERS', `Accept: text/plain, X-Api-Key: ${S}`],
  ['HEADERS', `Accept=json,Authorization=Basic ${S}==`],
  ['AUTH_HEADER', `Authorization: Bearer ${S}`],
  ['Authorization', `ApiKey ${S}`],
  ['Cookie', `theme=dark; sid=${S}`],
  ['DB', `Server=db;User Id=me;Password=${S};Encrypt=true`],
  ['DB', `Server=db;User Id=sa;Password=two s3cr3t words;Database=x`],
  ['DB', `Server=db;Pwd={a;${S}};Uid=x`],
  ['DB', `host=db password='two ${S}' dbname=x`],
  ['DB', `jdbc:oracle:thin:scott/${S}@localhost:1521/x`],
  ['DB', `me:${S}@tcp(localhost:3306)/db`],
  ['DB', `host=db password=${S} user=me`],
  ['DB', json({ url: `postgres://me:${S}@db/app` })],
  ['DB', `postgres://me:a@${S}@db/app`],
  ['FLAGS', `--depth 2 --api-key ${S} --units m`],
  ['FLAGS', `--depth=2 --token="${S}"`],
  ['FORWARD', `Bearer ${S}`],
  ['OPENAI', `sk-proj-${LONG}`],
  ['REMOTE', `https://ghp_${LONG}@code.test/tides.git`],
  ['HOOK', `https://tides.test/s/${LONG}/mcp`],
  ['PRIVATE_KEY', `-----BEGIN PRIVATE KEY-----\n${LONG}\n-----END PRIVATE KEY-----\n`],
])('the secret in %s=%s is taken out, and the server gets the same text', (name, value) => {
  const written = { env: { [name]: value } };
  const { config, secrets } = extractSecrets(written);
  expect(json(config)).not.toContain('s3cr3t');
  expect(expandVariables(config, { env: {}, input: (id) => secrets.get(id) }).expanded).toEqual(written);
  expect(extractSecrets(config)).toEqual({ config, secrets: new Map() });
});

test.each([
  json({ max_tokens: 4096, auth: false, token: null, key_file: 'a.pem', tokenUrl: 'https://a.test/t' }),
  '{"Authorization": "Bearer ${TOKEN}"}',
  'Accept: json, Authorization: Bearer ${TOKEN}',
  'A=1 TOKEN="$(fetch-it | sh)" tides',
  'cd app && tides --token $TOKEN',
  '${DB:-postgres://me:pw@db/app}',
  'https://${input:user}@code.test/tides.git',
  'Use Bearer authentication',
  '@acme/sk-learn-server@1.2.3',
])('%s stays in sight', (value) => {
  const written = { env: { SETTING: value } };
  expect(extractSecrets(written)).toEqual({ config: written, secrets: new Map() });
});

test.each([`Authorization=Basic ${S}=,x-team=blue`, `Password=${S};x-team=blue`])(
  'what follows the secret in %s stays',
  (LIST) => {
    expect(extractSecrets({ env: { LIST } }).config.env.LIST).toMatch(/\}[,;]x-team=blue$/);
  },
);

test('a replacement is written as its place needs, and the place is named', () => {
  const launch = {
    env: { J: '{"password":"${input:a}"}', DB: 'postgres://me:${input:b}@db/app', KEY: '${input:c}' },
  };
  expect(['a', 'b', 'c'].map((id) => escapedFor(launch, id, 'p@"s'))).toEqual(['p@\\"s', 'p%40%22s', 'p@"s']);
  expect(describePlace(launch, 'b')).toBe('In DB, after postgres://me:');
});

test('a new secret never takes the name of one that the entry has', () => {
  const { config } = extractSecrets({ args: ['--token', '${input:token}', `{"token": "${S}"}`] });
  expect(config.args).toEqual(['--token', '${input:token}', '{"token": "${input:token-1}"}']);
});

test('an entry keeps the identity that its grants were stored with', () => {
  const args = ['--config', `{"token": "${S}"}`];
  expect(launchIdentity(interpretServer('s', { command: 'tides', args }).launch)).toMatchObject({ args });
});
