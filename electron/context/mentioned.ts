import type { SkillSummary } from '#shared/chat/skills';
import type { Chip } from '#shared/content/content';
import type { Mention } from '#shared/message/mentions';
import { readTyped, type TypedMessage } from '#shared/message/typed-message';
import type { Servers } from '../servers/servers';

/** Reads a message by the servers' present lists. */
export function readMessage(
  text: string,
  servers: Servers,
  attached: Chip[] = [],
  sees: (server: string) => boolean = () => true,
  skills?: SkillSummary[],
): TypedMessage {
  return readTyped(text, {
    servers: servers.names,
    prompts: servers.ready.flatMap(({ name, catalog }) => (sees(name) ? catalog.prompts : [])),
    listed: (server) => servers.find(server)?.catalog.resources ?? [],
    attached,
    skills,
  });
}

export function mentionsIn(text: string, servers: Servers, attached?: Chip[]): Mention[] {
  return readMessage(text, servers, attached).mentions;
}
