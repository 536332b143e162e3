import { AnthropicVertex } from '@anthropic-ai/vertex-sdk';
import { type AuthClient, PassThroughClient } from 'google-auth-library';
import { Problem } from '#shared/base/failure';
import {
  checkRegion,
  CLIENT_DEFAULTS,
  type CloudClient,
  type CloudEndpoint,
  type CloudOptions,
  firstSet,
  signInProblem,
  withOnlyHeaders,
} from './client';
import { googleClient, readGoogleCredentials, SIGN_IN } from './google-credentials';

/** Reads the credentials again after a failure, so that signing in at a terminal needs no restart. */
class GoogleSignIn extends PassThroughClient {
  #client?: AuthClient;

  constructor(private readonly options: CloudOptions) {
    super();
  }

  override async getRequestHeaders(): Promise<Headers> {
    try {
      this.#client ??= googleClient(await readGoogleCredentials(this.options.env), this.options.fetch);
      return await this.#client.getRequestHeaders();
    } catch (error) {
      this.#client = undefined;
      throw signInProblem(error, 'Google Cloud', `${SIGN_IN}.`);
    }
  }
}

export async function connectVertex(endpoint: CloudEndpoint, options: CloudOptions): Promise<CloudClient> {
  const { env, fetch } = options;
  const region = checkRegion(
    firstSet(endpoint.region, env.CLOUD_ML_REGION, env.GOOGLE_CLOUD_LOCATION),
    'Google Vertex',
    'global',
  );
  const file = await readGoogleCredentials(env);
  const projectId = firstSet(
    endpoint.project,
    env.ANTHROPIC_VERTEX_PROJECT_ID,
    env.GOOGLE_CLOUD_PROJECT,
    env.GCLOUD_PROJECT,
    file.project_id,
    file.quota_project_id,
  );
  if (!projectId)
    throw new Problem(
      "Google Vertex needs a project. Enter your Google Cloud project's id in Settings.",
      'settings',
    );
  const authClient = new GoogleSignIn(options);
  await authClient.getRequestHeaders();

  // Whatever is left out here, the package looks for by itself: in process.env, and then at a metadata address.
  const baseURL = firstSet(endpoint.address) ?? null;
  const client = new AnthropicVertex({ ...CLIENT_DEFAULTS, fetch, baseURL, region, projectId, authClient });
  return withOnlyHeaders(client, endpoint.headers);
}
