import { homedir } from 'node:os';
import { fromLoginCredentials } from '@aws-sdk/credential-provider-login';
import { fromSSO } from '@aws-sdk/credential-provider-sso';
import { fromTokenFile } from '@aws-sdk/credential-provider-web-identity';
import { getDefaultRoleAssumer } from '@aws-sdk/nested-clients/sts';
import { FetchHttpHandler } from '@smithy/fetch-http-handler';
import { z } from 'zod';
import { Problem } from '#shared/base/failure';
import { tryParseJson } from '#shared/json/json';
import { runProcess } from '../../base/run-process';
import { type Profile, profileFiles, readProfiles } from './aws-profiles';
import { signInProblem } from './client';

interface Credentials {
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
  expiration?: Date;
}

interface Search {
  profile: string;
  /** The profile was chosen in Settings, so the keys in the environment are not wanted. */
  profileOnly: boolean;
  region: string;
  env: NodeJS.ProcessEnv;
  fetch: typeof globalThis.fetch;
}

const RENEW_EARLY_MS = 5 * 60_000;
/** Credentials with no expiry can still be replaced in their file. */
const UNDATED_MS = 10_000;
const TOKEN_TIMEOUT_MS = 30_000;
/** The program may wait for a fingerprint or a browser. */
const PROGRAM_SECONDS = 120;

const printedCredentials = z.object({
  Version: z.literal(1),
  AccessKeyId: z.string(),
  SecretAccessKey: z.string(),
  SessionToken: z.string().nullish(),
  Expiration: z.coerce.date().nullish(),
});

function keys(
  accessKeyId?: string,
  secretAccessKey?: string,
  sessionToken?: string,
): Credentials | undefined {
  if (!accessKeyId || !secretAccessKey) return undefined;
  return { accessKeyId, secretAccessKey, ...(sessionToken ? { sessionToken } : {}) };
}

const keysInEnvironment = (env: NodeJS.ProcessEnv): Credentials | undefined =>
  keys(env.AWS_ACCESS_KEY_ID, env.AWS_SECRET_ACCESS_KEY, env.AWS_SESSION_TOKEN);

/** Each client must also be given a region, or it asks the metadata address for one. SSO has its own. */
function tokenClient({ fetch }: Search): { requestHandler: FetchHttpHandler; defaultsMode: 'standard' } {
  return {
    requestHandler: new FetchHttpHandler({ customFetch: fetch, requestTimeout: TOKEN_TIMEOUT_MS }),
    // A person's `defaults_mode = auto` would ask it too.
    defaultsMode: 'standard',
  };
}

/** AWS's own runner would give the program Trefoil's PATH, which may lack the terminal's folders. */
async function fromProgram(command: string, env: NodeJS.ProcessEnv): Promise<Credentials> {
  const surroundings = { cwd: homedir(), env, signal: new AbortController().signal };
  const exit = await runProcess({ command, timeout: PROGRAM_SECONDS }, '', surroundings);
  if ('failure' in exit) throw new Error(`its credential_process ${exit.failure}`);
  if (exit.code !== 0) throw new Error(`its credential_process failed: ${exit.stderr.trim() || exit.code}`);
  const printed = printedCredentials.safeParse(tryParseJson(exit.stdout)).data;
  if (!printed) throw new Error('its credential_process printed no credentials');
  return {
    accessKeyId: printed.AccessKeyId,
    secretAccessKey: printed.SecretAccessKey,
    sessionToken: printed.SessionToken ?? undefined,
    expiration: printed.Expiration ?? undefined,
  };
}

function fromWebIdentity(role: Profile, search: Search): Promise<Credentials> {
  return fromTokenFile({
    webIdentityTokenFile: role.web_identity_token_file,
    roleArn: role.role_arn,
    roleSessionName: role.role_session_name,
    clientConfig: { ...tokenClient(search), region: search.region },
  })();
}

function assumeRole(arn: string, role: Profile, source: Credentials, search: Search): Promise<Credentials> {
  return getDefaultRoleAssumer({ ...tokenClient(search), region: search.region })(source, {
    RoleArn: arn,
    RoleSessionName: role.role_session_name ?? 'trefoil',
    ExternalId: role.external_id,
    DurationSeconds: Number(role.duration_seconds) || undefined,
  });
}

function unusable(profile: string, reason: string): Problem {
  return new Problem(
    `The AWS profile "${profile}" ${reason}. Choose another profile in Settings, or enter a Bedrock API key.`,
    'settings',
  );
}

/** Not AWS's `fromIni`, which follows a profile's `credential_source` to a metadata address. */
async function fromProfile(name: string, search: Search, visited: string[] = []): Promise<Credentials> {
  const profile = (await readProfiles(search.env))[name];
  if (!profile && name !== 'default') throw unusable(name, 'does not exist');
  const { role_arn, source_profile, credential_source, credential_process, ...rest } = profile ?? {};
  const ownKeys = keys(rest.aws_access_key_id, rest.aws_secret_access_key, rest.aws_session_token);
  if (ownKeys && visited.length > 0) return ownKeys;
  if (visited.includes(name)) throw unusable(name, 'is its own source_profile');

  if (role_arn && rest.web_identity_token_file) return fromWebIdentity({ ...rest, role_arn }, search);
  if (role_arn && (source_profile ?? credential_source)) {
    if (rest.mfa_serial) throw unusable(name, 'needs an MFA code, which Trefoil cannot ask for');
    if (!source_profile && credential_source !== 'Environment')
      throw unusable(
        name,
        "takes its credentials from a cloud machine's metadata, which Trefoil never calls",
      );
    const source = source_profile
      ? await fromProfile(source_profile, search, [...visited, name])
      : keysInEnvironment(search.env);
    if (!source) throw unusable(name, 'needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, which are not set');
    return assumeRole(role_arn, rest, source, search);
  }
  if (ownKeys) return ownKeys;
  if (credential_process) return fromProgram(credential_process, search.env);

  const init = { ...profileFiles(search.env), profile: name };
  if (rest.sso_session ?? rest.sso_start_url)
    return fromSSO({ ...init, clientConfig: tokenClient(search) })();
  if (rest.login_session) {
    const clientConfig = { ...tokenClient(search), region: rest.region ?? search.region };
    return fromLoginCredentials({ ...init, clientConfig })();
  }
  if (name !== 'default') throw unusable(name, 'has no credentials');
  throw new Problem(
    'No AWS credentials were found. Enter a Bedrock API key or a profile in Settings, or run "aws configure" in a terminal.',
    'settings',
  );
}

async function find(search: Search): Promise<Credentials> {
  const { env, profile, profileOnly } = search;
  if (profileOnly) return fromProfile(profile, search);
  const role = {
    role_arn: env.AWS_ROLE_ARN,
    role_session_name: env.AWS_ROLE_SESSION_NAME,
    web_identity_token_file: env.AWS_WEB_IDENTITY_TOKEN_FILE,
  };
  return (
    keysInEnvironment(env) ??
    (role.role_arn && role.web_identity_token_file
      ? fromWebIdentity(role, search)
      : fromProfile(profile, search))
  );
}

/** The places where AWS's own tools look, apart from the metadata addresses of cloud machines and containers. */
export function awsCredentials(search: Search): () => Promise<Credentials> {
  let found: Promise<Credentials> | undefined;
  let renewAt = 0;
  const renew = async (): Promise<Credentials> => {
    renewAt = Infinity;
    try {
      const credentials = await find(search);
      const { expiration } = credentials;
      renewAt = Math.max(Date.now() + UNDATED_MS, (expiration?.getTime() ?? 0) - RENEW_EARLY_MS);
      return credentials;
    } catch (error) {
      renewAt = 0;
      const advice = 'Sign in again in a terminal, or choose another profile in Settings.';
      throw signInProblem(error, `AWS with the profile "${search.profile}"`, advice);
    }
  };
  return () => (found = found && Date.now() < renewAt ? found : renew());
}
