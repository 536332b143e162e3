import { truncate } from '#shared/text/format';
import { isObject, tryParseJson } from '#shared/json/json';
import type { Launch } from '../config/server-config';
import { isJson } from './embedded-secrets';

/** The text that holds a secret's reference, and the variable, header or key that has that text. */
interface Place {
  name: string;
  text: string;
  before: string;
}

function placeOf(value: unknown, id: string, name = ''): Place | undefined {
  if (typeof value === 'string') {
    const at = value.indexOf(`\${input:${id}}`);
    return at < 0 ? undefined : { name, text: value, before: value.slice(0, at) };
  }
  const members = Array.isArray(value)
    ? value.map((item: unknown) => [name, item] as const)
    : isObject(value)
      ? Object.entries(value)
      : [];
  return members.map(([key, item]) => placeOf(item, id, key)).find(Boolean);
}

/** Which of a server's secrets this is, for the person who must replace it. */
export function describePlace(launch: Launch, id: string): string | undefined {
  const place = placeOf(launch, id);
  if (!place || (place.name === id && place.before === '')) return undefined;
  const lead = place.before.replace(/\$\{input:[^}]*\}/g, '…');
  return `In ${place.name}${lead && `, after ${truncate(lead.slice(-60).trim(), 60)}`}`;
}

/** A secret as it must be written where it stands: inside a JSON string, or an address. One that already is stays so. */
export function escapedFor(launch: Launch, id: string, secret: string): string {
  const { text = '', before = '' } = placeOf(launch, id) ?? {};
  const inAddress = /:\/\/[^\s"']*[:=]$/.test(before);
  const written = inAddress ? secret.replace(/[@/#?&\s"\\]/g, encodeURIComponent) : secret;
  return isJson(text) && tryParseJson(`"${written}"`) === undefined
    ? JSON.stringify(written).slice(1, -1)
    : written;
}
