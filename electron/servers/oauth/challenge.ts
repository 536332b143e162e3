import { extractWWWAuthenticateParams } from '@modelcontextprotocol/client';
import type { Challenge } from './saved';

const METADATA = /\bresource_metadata\s*=\s*(?:"([^"]+)"|([^\s,"]+))/i;

/** What a refusal asks for. The SDK drops a relative `resource_metadata`, so that is resolved against the server's address. */
export function challengeOf(response: Response, serverUrl: string): Challenge {
  const [, quoted, bare] = METADATA.exec(response.headers.get('www-authenticate') ?? '') ?? [];
  const written = quoted ?? bare;
  return {
    ...extractWWWAuthenticateParams(response),
    resourceMetadataUrl: (written && URL.parse(written, serverUrl)) || undefined,
  };
}
