import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Callback {
  port: number;
  /** The query of the redirect that carries the right `state`. */
  received: Promise<URLSearchParams>;
  close: () => void;
}

const page = (text: string): string =>
  `<!doctype html><html lang="en"><meta name="color-scheme" content="light dark"><title>Trefoil</title><p style="font: 16px system-ui; margin: 20vh auto; max-width: 28rem">${text}`;

/** Waits on loopback for the browser to come back. A redirect with another `state` is turned away, and the wait goes on. */
export async function awaitCallback(port: number, state: string): Promise<Callback> {
  const { promise: received, resolve } = Promise.withResolvers<URLSearchParams>();
  const server = createServer((request, response) => {
    const url = URL.parse(request.url ?? '', 'http://127.0.0.1');
    const isOurs = url?.pathname === '/callback' && url.searchParams.get('state') === state;
    response.writeHead(isOurs ? 200 : 400, {
      'content-type': 'text/html; charset=utf-8',
      connection: 'close',
    });
    response.end(
      page(
        isOurs
          ? 'You can close this page and go back to Trefoil.'
          : 'This is not the sign-in that Trefoil is waiting for. Start it again from Trefoil.',
      ),
    );
    if (isOurs) resolve(url.searchParams);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { port: (server.address() as AddressInfo).port, received, close: () => server.close() };
}
