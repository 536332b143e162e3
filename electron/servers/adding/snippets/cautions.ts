// Guesses that what was pasted is not a server. Any of them can be wrong, so none refuses.
import { asObject, asString, asStrings } from '#shared/json/json';
import type { Found } from '../found';

const INSTEAD = 'If it does not connect, paste what its README gives for a client.';
const MAY_LISTEN = /^(--(port|listen)(=.*)?|(--[\w-]+=|--)?(sse|http|streamable[-_]?http))$/i;
const MAY_SET_UP = /^(install|init|setup|login|create)$|(^|\/)create-(mcp|server)/;
const MAY_BE_PAGE =
  /^https?:\/\/(www\.)?(github\.com|gitlab\.com|npmjs\.com|pypi\.org)\/(?!api\/)|\.(git|md|html?|zip|mcpb|dxt)$/;

/** Steps that come before a server's own command in a README. */
const PREPARES = new RegExp(
  '^(sudo )?(python[\\d.]* -m )?(' +
    '(npm|pnpm|bun|yarn( global)?|pip3?|pipx|uv( pip| tool)?|brew|cargo|go|gem|conda|apt(-get)?|winget|scoop|choco|dotnet tool)' +
    ' (i|ci|install|add|get|tap|sync|update|upgrade|venv|build|run build)' +
    '|(docker|podman) (pull|build|login)|git clone|venv|source|mkdir|chmod|cp|make|echo)( |$)',
);

export const prepares = (words: string[]): boolean => PREPARES.test(words.join(' '));

export function withNotes(found: Found, ...notes: (string | false | undefined)[]): Found {
  const added = notes.filter((note) => typeof note === 'string');
  return added.length > 0 ? { ...found, notes: [...(found.notes ?? []), ...added] } : found;
}

/** For a bare command line. A client's config says by its shape that it is a server. */
export const setUpCaution = (words: string[]): string | false =>
  (prepares(words) || words.some((word) => MAY_SET_UP.test(word))) &&
  `This may only install or set something up, and not start a server. ${INSTEAD}`;

export const pageCaution = (address: string): string | false =>
  MAY_BE_PAGE.test(address) && `This may be a page or a download, and not a server’s address. ${INSTEAD}`;

function listeningCaution(words: string[]): string | false {
  // Beside an address, a transport's name says how a bridge reaches that address.
  const isBridge = words.some((word) => /(^|=)https?:\/\//.test(word));
  const sign = words.find((word) => MAY_LISTEN.test(word) && (!isBridge || /^--(port|listen)/.test(word)));
  if (!sign || words.some((word) => /(^|^--|=)stdio$/.test(word))) return false;
  return `If “${sign}” makes this server listen at an address, Trefoil cannot talk to it this way. Take that out, or run it in a terminal and add its address.`;
}

export function withCautions(found: Found): Found {
  const { command, args } = asObject(found.config);
  const program = asString(command);
  if (!program) return found;
  const words = asStrings(args);
  const isDeaf =
    /^(docker|podman)$/.test(program) &&
    words[0] === 'run' &&
    !words.some((word) => /^(-[a-z]*i|--interactive)/.test(word));
  return withNotes(
    found,
    listeningCaution(words),
    isDeaf && 'Without -i, Trefoil cannot talk to a container. If it listens at an address, add the address.',
  );
}
