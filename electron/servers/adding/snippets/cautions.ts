import type { Found } from '../found';
import { asObject, asString, asStrings } from '#shared/json/json';

const MAY_LISTEN = /^(--(port|listen)(=.*)?|(--[\w-]+=|--)?(sse|http|streamable[-_]?http))$/i;

/** `--port` may be the server's own or a database's, so the review cautions where a refusal could be wrong. */
export function withCautions(found: Found): Found {
  const { command, args } = asObject(found.config);
  const words = asStrings(args);
  // Beside an address, a transport's name says how a bridge reaches that address.
  const isBridge = words.some((word) => /(^|=)https?:\/\//.test(word));
  const sign = words.find((word) => MAY_LISTEN.test(word) && (!isBridge || /^--(port|listen)/.test(word)));
  if (!asString(command) || !sign || words.some((word) => /(^|^--|=)stdio$/.test(word))) return found;
  const note = `If “${sign}” makes this server listen at an address, Trefoil cannot talk to it this way. Take that out, or run it in a terminal and add its address.`;
  return { ...found, notes: [...(found.notes ?? []), note] };
}
