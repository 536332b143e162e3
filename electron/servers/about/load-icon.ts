import { imageSize } from 'image-size';
import { LIMITS } from '#shared/base/limits';
import type { About } from './claims';

const FETCH_MS = 10_000;
const TYPES: Partial<Record<string, string>> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  webp: 'image/webp',
  svg: 'image/svg+xml',
};
/** In an `img`, an SVG runs and loads nothing. These are refused all the same, since they can make it costly to draw. */
const UNSAFE_SVG = /<!ENTITY|<([^\s<>:]+:)?(script|foreignObject|image|use|filter|pattern|animate)/i;

interface Source {
  theme: string;
  /** A remote server's address. A local server has none. */
  address?: string;
  fetch: typeof globalThis.fetch;
}

async function read(src: string, { address = '', fetch }: Source): Promise<Buffer | undefined> {
  // Percent-encoding takes at most three characters for a byte.
  if (src.length > 3 * LIMITS.serverIconBytes) return undefined;
  const url = new URL(src);
  const isOwn = url.protocol === 'https:' && url.origin === URL.parse(address)?.origin;
  if (url.protocol !== 'data:' && (!isOwn || url.username || url.password)) return undefined;
  const response = isOwn
    ? await fetch(url, { redirect: 'error', credentials: 'omit', signal: AbortSignal.timeout(FETCH_MS) })
    : await globalThis.fetch(url);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (!response.ok || size > LIMITS.serverIconBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The type comes from the bytes, never from what the server says. */
function checked(bytes: Buffer): string | undefined {
  const { type = '', width, height } = imageSize(bytes);
  const isSafe =
    type === 'svg' ? !UNSAFE_SVG.test(bytes.toString()) : Math.max(width, height) <= LIMITS.serverIconPixels;
  return isSafe && TYPES[type] ? `data:${TYPES[type]};base64,${bytes.toString('base64')}` : undefined;
}

/** The first icon that can be used, as a `data:` address. Those made for the theme come first, and those for the other last. */
export async function loadIcon(icons: About['icons'], source: Source): Promise<string | null> {
  const rank = (theme?: string): number => (theme === source.theme ? 0 : theme === undefined ? 1 : 2);
  for (const { src } of icons.toSorted((a, b) => rank(a.theme) - rank(b.theme))) {
    const icon = await read(src, source)
      .then((bytes) => bytes && checked(bytes))
      .catch(() => undefined);
    if (icon) return icon;
  }
  return null;
}
