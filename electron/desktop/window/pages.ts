import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { app, net, protocol, type ProtocolRequest, type ProtocolResponse } from 'electron';
import mime from 'mime';
import { IMAGES_HOST } from '#shared/content/images';
import { VIEW_SCHEME } from '#shared/content/views';
import type { Blobs } from '../../store/blobs';

export const APP_ORIGIN = 'trefoil://app';

/** Set by `npm run dev`. A packaged app never loads code from anywhere but itself. */
const devServer = app.isPackaged ? undefined : process.env.ELECTRON_RENDERER_URL;
export const devHosts = devServer ? [new URL(devServer).host] : [];

const POLICY = [
  "default-src 'none'",
  // Live reload needs inline code and its socket.
  `script-src 'self'${devServer ? " 'unsafe-inline'" : ''}`,
  `style-src 'self'${devServer ? " 'unsafe-inline'" : ''}`,
  `connect-src ${devServer?.replace(/^http/, 'ws') ?? "'none'"}`,
  // `data:` is for servers' icons, which main has checked.
  "img-src 'self' data:",
  "media-src 'self'",
  "font-src 'self'",
  "worker-src 'self'",
  `frame-src ${VIEW_SCHEME}:`,
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const POLICIES = new Map([
  ['app', POLICY],
  [
    IMAGES_HOST,
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; img-src blob:",
  ],
]);

export function headersFor(type: string, policy: string): Record<string, string> {
  return { 'content-type': type, 'content-security-policy': policy, 'x-content-type-options': 'nosniff' };
}

/** One of the files that `renderer/` is built into. */
export async function ownFile(
  url: string,
  accept = '*/*',
): Promise<{ data: Buffer<ArrayBuffer>; type: string }> {
  const { pathname, search } = new URL(url);
  if (devServer) {
    // Vite serves a style sheet as a script unless the request accepts CSS.
    const response = await net.fetch(`${devServer}${pathname}${search}`, { headers: { accept } });
    return {
      data: Buffer.from(await response.arrayBuffer()),
      type: response.headers.get('content-type') ?? '',
    };
  }
  const root = join(app.getAppPath(), 'out', 'renderer');
  const path = join(root, pathname === '/' ? 'index.html' : decodeURIComponent(pathname));
  if (!path.startsWith(root + sep)) throw new Error('Outside the app');
  return { data: readFileSync(path), type: mime.getType(path) ?? 'application/octet-stream' };
}

async function serve({ url, headers }: ProtocolRequest, blobs: Blobs): Promise<ProtocolResponse> {
  const { host, pathname, searchParams } = new URL(url);
  const policy = POLICIES.get(host);
  if (!policy) throw new Error('Unknown host');
  if (pathname.startsWith('/blob/')) {
    // A server's content is only ever served as an image or a sound, so it can never be run as our script.
    const type =
      /^(image|audio)\/[\w.+-]+$/.exec(searchParams.get('type') ?? '')?.[0] ?? 'application/octet-stream';
    return {
      data: await readFile(blobs.path(pathname.slice('/blob/'.length))),
      headers: headersFor(type, "default-src 'none'; style-src 'unsafe-inline'; sandbox"),
    };
  }
  const { data, type } = await ownFile(url, headers.Accept);
  return { data, headers: headersFor(type, policy) };
}

export function servePages(blobs: Blobs): void {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- `handle` loads Node's fetch, which adds 50 ms to launch
  protocol.registerBufferProtocol('trefoil', (request, respond) => {
    serve(request, blobs).then(respond, () => respond({ statusCode: 404, data: Buffer.alloc(0) }));
  });
}
