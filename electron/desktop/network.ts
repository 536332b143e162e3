import { session } from 'electron';
import type { Dispatcher, RequestInit as UndiciInit } from 'undici';

const dispatchers = new Map<string, Dispatcher>();

/** Chromium knows the system's proxy settings, scripts included. Its answer looks like `PROXY host:port; DIRECT`. */
export async function proxyFor(url: string): Promise<string> {
  // Not the window's session, whose proxy is used to fence in servers' views.
  const answer = await session.fromPartition('system').resolveProxy(url);
  const [, kind, address] = /^(PROXY|HTTPS|SOCKS5) ([^;\s]+)/.exec(answer) ?? [];
  return kind && address ? `${kind === 'PROXY' ? 'http' : kind.toLowerCase()}://${address}` : '';
}

/**
 * Fetch with the system's proxy and certificates. Chromium's own allows a host six connections, which
 * subscriptions would use up, and Node's drops a stream that is silent while a person fills in a form.
 */
export const systemFetch: typeof globalThis.fetch = async (input, init) => {
  const { Agent, ProxyAgent, fetch } = await import('undici');
  const url = input instanceof Request ? input.url : String(input);
  const proxy = await proxyFor(url);
  const secure = url.startsWith('https:') || proxy.startsWith('https:');
  const key = `${String(secure)} ${proxy}`;
  let dispatcher = dispatchers.get(key);
  if (!dispatcher) {
    const { getCACertificates } = process.getBuiltinModule('tls');
    const tls = secure ? { ca: [...getCACertificates('default'), ...getCACertificates('system')] } : {};
    const patient = { bodyTimeout: 0, headersTimeout: 0 };
    dispatcher = proxy
      ? new ProxyAgent({ uri: proxy, requestTls: tls, proxyTls: tls, ...patient })
      : new Agent({ connect: tls, ...patient });
    dispatchers.set(key, dispatcher);
  }
  const response = await fetch(url, { ...(init as UndiciInit), dispatcher });
  // The SDKs test for the global class, which this package's is not.
  const { status, statusText, headers, redirected } = response;
  const native = new Response(response.body as ReadableStream | null, {
    status,
    statusText,
    headers: [...headers],
  });
  return Object.defineProperties(native, { url: { value: response.url }, redirected: { value: redirected } });
};
