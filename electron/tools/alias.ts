import { stringifyJson } from '#shared/json/exact-json';
import { sha256 } from '../base/hash';

const LONGEST = 64;
const HASH_CHARS = 12;
const SERVER_CHARS = 18;
/** With no double or trailing underscore in the server's name, `mcp__server__tool` can be read only one way. */
const PLAIN_SERVER = /^[A-Za-z0-9-]+(_[A-Za-z0-9-]+)*$/;
const PLAIN_TOOL = /^[\w-]+$/;
/** A name that ends like a hash is hashed too, so that no server can name a tool after another's alias. */
const ENDS_LIKE_HASH = new RegExp(`_[0-9a-f]{${HASH_CHARS}}$`);

function readable(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^A-Za-z0-9-]+/g, '_')
    .replace(/^_|_$/g, '');
}

/** The name that the model sees. It depends on these two names alone, so it never changes as other tools come and go. */
export function toolAlias(server: string, tool: string): string {
  const plain = `mcp__${server}__${tool}`;
  if (
    PLAIN_SERVER.test(server) &&
    PLAIN_TOOL.test(tool) &&
    plain.length <= LONGEST &&
    !ENDS_LIKE_HASH.test(plain)
  )
    return plain;
  const stem = `mcp__${readable(server).slice(0, SERVER_CHARS) || 'server'}__${readable(tool) || 'tool'}`;
  return `${stem.slice(0, LONGEST - HASH_CHARS - 1)}_${sha256(stringifyJson([server, tool])).slice(0, HASH_CHARS)}`;
}
