import { getCACertificates } from 'node:tls';
import { Agent, type Dispatcher, fetch, Pool, ProxyAgent, type RequestInit as UndiciInit } from 'undici';
import type { Login } from './proxy-variables';

const PATIENT = { bodyTimeout: 0, headersTimeout: 0 };

const dispatchers = new Map<string, Dispatcher>();

function createDispatcher(secure: boolean, proxy?: string, login?: Login): Dispatcher {
  const tls = secure ? { ca: [...getCACertificates('default'), ...getCACertificates('system')] } : {};
  if (!proxy) return new Agent({ connect: tls, ...PATIENT });
  // HTTP proxies read the token, and SOCKS proxies the two fields.
  const credentials = login && {
    token: `Basic ${Buffer.from(`${login.name}:${login.password}`).toString('base64')}`,
    username: login.name,
    password: login.password,
  };
  return new ProxyAgent({
    uri: proxy,
    ...credentials,
    requestTls: tls,
    // Given this, undici would speak TLS to a SOCKS proxy too.
    proxyTls: proxy.startsWith('https:') ? tls : undefined,
    // Many proxies open a tunnel only to port 443, so plain http is handed to them as it is.
    proxyTunnel: false,
    factory: (origin, options: Pool.Options) => new Pool(origin, { ...options, ...PATIENT }),
  });
}

/** One attempt at a request, with the system's certificates. */
export async function send(url: URL, init: RequestInit, proxy?: string, login?: Login): Promise<Response> {
  const secure = url.protocol === 'https:' || proxy?.startsWith('https:') === true;
  const key = JSON.stringify([secure, proxy, login]);
  const dispatcher = dispatchers.get(key) ?? createDispatcher(secure, proxy, login);
  dispatchers.set(key, dispatcher);
  const response = await fetch(url, { ...init, dispatcher } as UndiciInit);
  // The SDKs test for the global class, which this package's is not.
  const { status, statusText, headers, redirected } = response;
  const native = new Response(response.body as ReadableStream | null, {
    status,
    statusText,
    headers: [...headers],
  });
  return Object.defineProperties(native, { url: { value: response.url }, redirected: { value: redirected } });
}
