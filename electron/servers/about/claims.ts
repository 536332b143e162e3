import { truncate } from '#shared/text/format';
import { asObject, asString } from '#shared/json/json';
import type { ServerClaims } from '#shared/servers/servers';
import { fingerprint } from '../../base/hash';

const MOST_ICONS = 8;

export interface About {
  claims: ServerClaims;
  icons: { src: string; theme?: string }[];
}

function oneLine(value: unknown, chars: number): string | undefined {
  const text = asString(value)?.slice(0, 4 * chars) ?? '';
  return truncate(text.replace(/\s+/g, ' ').trim(), chars) || undefined;
}

/** Reads a handshake's `serverInfo`. */
export function readAbout(serverInfo: unknown): About {
  const info = asObject(serverInfo);
  const icons = (Array.isArray(info.icons) ? info.icons : [])
    .slice(0, MOST_ICONS)
    .map((icon) => ({ src: asString(asObject(icon).src) ?? '', theme: asString(asObject(icon).theme) }));
  return {
    claims: {
      name: oneLine(info.name, 100),
      title: oneLine(info.title, 60),
      version: oneLine(info.version, 60),
      description: oneLine(info.description, 300),
      iconsId: icons.length > 0 ? fingerprint(icons) : undefined,
    },
    icons,
  };
}
