import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { type AuthClient, GoogleAuth, Impersonated } from 'google-auth-library';
import { z } from 'zod';
import { Problem, systemCodeOf } from '#shared/base/failure';
import { tryParseJson } from '#shared/json/json';
import { firstSet } from './client';

export const SIGN_IN = 'Run "gcloud auth application-default login" in a terminal';
const SCOPES = ['https://www.googleapis.com/auth/cloud-platform'];
const TOKEN_TIMEOUT_MS = 30_000;

const credentialsFile = z.looseObject({
  type: z.string(),
  project_id: z.string().optional(),
  quota_project_id: z.string().optional(),
  credential_source: z.record(z.string(), z.unknown()).optional(),
  service_account_impersonation_url: z.string().optional(),
  delegates: z.array(z.string()).optional(),
  get source_credentials() {
    return credentialsFile.optional();
  },
});
type CredentialsFile = z.infer<typeof credentialsFile>;

function gcloudFolder(env: NodeJS.ProcessEnv): string {
  const configs = process.platform === 'win32' ? env.APPDATA : undefined;
  return (
    firstSet(env.CLOUDSDK_CONFIG) ??
    join(configs ?? join(firstSet(env.HOME) ?? homedir(), '.config'), 'gcloud')
  );
}

/** Google's "application default credentials", apart from their last resort, the metadata address. */
export async function readGoogleCredentials(env: NodeJS.ProcessEnv): Promise<CredentialsFile> {
  const named = firstSet(env.GOOGLE_APPLICATION_CREDENTIALS);
  const path = named ?? join(gcloudFolder(env), 'application_default_credentials.json');
  const advice = named ? 'Check GOOGLE_APPLICATION_CREDENTIALS.' : `${SIGN_IN}.`;
  const text = await readFile(path, 'utf8').catch((error: unknown) => {
    const code = systemCodeOf(error) ?? 'no reason given';
    const fault =
      code === 'ENOENT' && !named
        ? 'No Google credentials were found'
        : `${path} could not be read (${code})`;
    throw new Problem(`${fault}. ${advice}`, 'settings', 'retry');
  });
  const file = credentialsFile.safeParse(tryParseJson(text)).data;
  if (!file) throw new Problem(`${path} holds no Google credentials. ${advice}`, 'settings', 'retry');
  return file;
}

/** Only `fromJSON` is used: `GoogleAuth`'s other methods ask the metadata address for a project or a universe. */
export function googleClient(file: CredentialsFile, fetch: typeof globalThis.fetch): AuthClient {
  if (file.credential_source?.url ?? file.credential_source?.environment_id)
    throw new Problem(
      `These Google credentials take their token from a cloud machine's metadata, which Trefoil never calls. ${SIGN_IN}, and unset GOOGLE_APPLICATION_CREDENTIALS.`,
      'settings',
    );
  if (file.source_credentials) {
    // Built here, since `fromJSON` would not pass the fetch on to the source.
    return new Impersonated({
      sourceClient: googleClient(file.source_credentials, fetch),
      targetPrincipal: /([^/]+):generateAccessToken$/.exec(file.service_account_impersonation_url ?? '')?.[1],
      targetScopes: SCOPES,
      delegates: file.delegates,
      quotaProjectId: file.quota_project_id,
    });
  }
  // The given fetch chooses the proxy.
  const transporterOptions = { fetchImplementation: fetch, noProxy: [/./], timeout: TOKEN_TIMEOUT_MS };
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- the warning is about strangers' files, and this is the person's own
  return new GoogleAuth({ scopes: SCOPES }).fromJSON(file, { transporterOptions });
}
