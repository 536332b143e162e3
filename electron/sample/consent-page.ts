import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface ConsentPage {
  url: string;
  confirmed: Promise<void>;
  close(): void;
}

function page(body: string): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<title>Notebook</title><body style="font: 16px/1.5 system-ui; max-width: 28rem; margin: 20vh auto">${body}`;
}

const QUESTION = page(`<h1>Unlock the notebook’s statistics?</h1>
<p>A real server would have you sign in or pay here, where neither Trefoil nor Claude can see it.</p>
<form method="post"><button style="font: inherit; padding: .4rem 1rem">Unlock</button></form>`);
const THANKS = page('<h1>Unlocked</h1><p>You can close this page and go back to Trefoil.</p>');

/** A page on this computer only, at an address that cannot be guessed. */
export async function serveConsentPage(): Promise<ConsentPage> {
  const path = `/unlock/${randomUUID()}`;
  const { promise: confirmed, resolve } = Promise.withResolvers<undefined>();
  const server = createServer((request, response) => {
    if (request.url !== path) return void response.writeHead(404).end();
    const isConfirming = request.method === 'POST';
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', connection: 'close' });
    response.end(isConfirming ? THANKS : QUESTION, () => isConfirming && resolve(undefined));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}${path}`, confirmed, close: () => server.close() };
}
