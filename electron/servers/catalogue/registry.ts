import type { Listing, RegistryPage } from '#shared/servers/catalogue';
import { Problem } from '#shared/base/failure';
import { asArray, asObject, asString } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import { listingOf } from './listing';

const PAGE_SIZE = 20;

function listingsOf(item: unknown): Listing[] {
  const { server = item, _meta: meta } = asObject(item);
  const json = asObject(server);
  const official = asObject(asObject(meta)['io.modelcontextprotocol.registry/official']);
  const status = official.status ?? json.status;
  if (typeof json.name !== 'string' || status === 'deleted' || official.isLatest === false) return [];
  return [{ ...listingOf({ ...json, name: json.name }), deprecated: status === 'deprecated' }];
}

async function readBody({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > LIMITS.registryPageBytes) throw new Problem('Its answer is too large.');
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** One page of a registry's matches. `address` is given with or without the API's own path. */
export async function searchRegistry(
  fetch: typeof globalThis.fetch,
  address: string,
  { query, cursor }: { query: string; cursor?: string },
  timeoutMs: number = LIMITS.registryMs,
): Promise<RegistryPage> {
  const url = new URL(address);
  const [, base = '', version = '/v0.1'] =
    /^(.*?)(\/v0(?:\.\d+)?)?(?:\/servers)?\/*$/.exec(url.pathname) ?? [];
  url.pathname = `${base}${version}/servers`;
  const asked = { search: query, version: 'latest', limit: String(PAGE_SIZE), ...(cursor && { cursor }) };
  for (const [key, value] of Object.entries(asked)) url.searchParams.set(key, value);
  const signal = AbortSignal.timeout(timeoutMs);
  const foreign = new Problem('It did not answer as a registry does. Check its address in settings.json.');
  try {
    const response = await fetch(url, { signal, headers: { accept: 'application/json' } });
    if (!response.ok) {
      await response.body?.cancel();
      throw new Problem(`It answered with HTTP ${response.status}.`);
    }
    const { servers, metadata } = asObject(JSON.parse(await readBody(response)));
    if (servers !== null && !Array.isArray(servers)) throw foreign;
    const next = asString(asObject(metadata).nextCursor);
    return {
      listings: asArray(servers).slice(0, LIMITS.registryPageEntries).flatMap(listingsOf),
      next: next && next !== cursor ? next : undefined,
    };
  } catch (error) {
    if (error instanceof Problem) throw error;
    if (error instanceof SyntaxError) throw foreign;
    throw new Problem(
      signal.aborted ? 'It did not answer in time.' : 'It could not be reached. Check your connection.',
    );
  }
}
