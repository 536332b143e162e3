import { parseCommand } from '#shared/commands';
import { type Mention, parseMentions } from '#shared/mentions';
import type { Servers } from '../servers/servers';

/** What may follow a listed URI without being part of a longer one. */
const ENDS_HERE = /^[.,;:!?)\]}'’"”…。，]*(\s|$)/;

/** The distinct resources that a message mentions. A prompt's arguments are not mentions. */
export function mentionsIn(text: string, servers: Servers): Mention[] {
  const prompts = servers.ready.flatMap(({ catalog }) => catalog.prompts);
  if (parseCommand(text, prompts, servers.names).kind !== 'text') return [];
  const listedPrefix = (server: string, rest: string): string | undefined =>
    servers
      .find(server)
      ?.catalog.resources.filter(({ uri }) => rest.startsWith(uri) && ENDS_HERE.test(rest.slice(uri.length)))
      .sort((a, b) => b.uri.length - a.uri.length)[0]?.uri;
  return parseMentions(text, { servers: servers.names, listedPrefix });
}
