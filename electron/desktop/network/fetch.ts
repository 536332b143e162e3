import { messageOf, Problem, systemCodeOf } from '#shared/base/failure';
import type { ProxyLogins } from './proxy-logins';
import type { Proxy } from './proxy-variables';

const NEEDS_LOGIN = 407;

/** The body is read whole, so that it can be sent again once a proxy has been given its password. */
async function repeatable(input: string | URL | Request, init: RequestInit = {}): Promise<RequestInit> {
  const isWhole = !init.body || typeof init.body === 'string' || init.body instanceof Uint8Array;
  if (isWhole && !(input instanceof Request)) return init;
  const request = new Request(input, init);
  return {
    method: request.method,
    headers: [...request.headers],
    body: request.body && (await request.arrayBuffer()),
    redirect: request.redirect,
    signal: init.signal ?? (input instanceof Request ? input.signal : undefined),
  };
}

function rootCause(error: unknown): unknown {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  return error instanceof Error && error.cause ? rootCause(error.cause) : error;
}

/** The status with which a proxy turned a request away. Undici has it only in the error's words. */
function refusalIn(error: unknown): number | undefined {
  if (systemCodeOf(error)?.startsWith('UND_ERR_SOCKS5_AUTH')) return NEEDS_LOGIN;
  const status = /^Proxy (?:response|Authentication Required) \((\d+)\)/.exec(
    messageOf(rootCause(error)),
  )?.[1];
  return status ? Number(status) : undefined;
}

/** A failure that is the proxy's names the proxy, since the address itself may be fine. */
function blame(error: unknown, proxy: Proxy, url: URL): unknown {
  const { host } = new URL(proxy.address);
  const status = refusalIn(error);
  if (status)
    return new Problem(`The proxy ${host} would not connect to ${url.host} (HTTP ${status}).`, 'retry');
  const { syscall, code = '' } = (rootCause(error) ?? {}) as NodeJS.ErrnoException;
  const silent = code === 'UND_ERR_CONNECT_TIMEOUT' || (code === 'ETIMEDOUT' && syscall === 'connect');
  if (!silent && syscall !== 'connect' && syscall !== 'getaddrinfo') return error;
  // The SDK replaces any error that speaks of a timeout with its own.
  const reason = silent ? 'no answer' : code;
  return new Problem(`Could not reach the proxy ${host} (${reason}). Check your proxy settings.`, 'retry');
}

/**
 * Fetch with the system's proxy and certificates. Chromium's own allows a host six connections, which
 * subscriptions would use up, and Node's drops a stream that is silent while a person fills in a form.
 */
export function systemFetch(
  chooseProxy: (url: URL) => Promise<Proxy | undefined>,
  logins: ProxyLogins,
): typeof globalThis.fetch {
  return async (input, given) => {
    const { send } = await import('./send');
    const url = new URL(input instanceof Request ? input.url : input);
    const init = await repeatable(input, given);
    const proxy = await chooseProxy(url);
    if (!proxy) return send(url, init);

    for (let login = logins.first(proxy); ; login = await logins.next(proxy, login, init.signal)) {
      try {
        const response = await send(url, init, proxy.address, login);
        logins.accepted(proxy, login);
        return response;
      } catch (error) {
        if (refusalIn(error) !== NEEDS_LOGIN) throw blame(error, proxy, url);
      }
    }
  };
}
