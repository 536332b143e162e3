import { type LoadedSkill, SKILL_TOOL } from '#shared/chat/skills';
import { Problem } from '#shared/base/failure';
import { formatNumber, truncate } from '#shared/text/format';
import { stringifyJson } from '#shared/json/exact-json';
import { asArray, asString, type JsonObject } from '#shared/json/json';
import { rootOf } from '../../context/skills/from-server';
import { skillsOn } from '../../store/entries/entry';
import { unknownFields } from '../../content/result';
import type { ToolDefinition } from '../../servers/catalog';
import type { Connection } from '../../servers/connection';
import type { Servers } from '../../servers/servers';
import type { Calls } from '../../store/calls';
import { type Capability, type ChatFacts, textResult, type Tool } from '../../tools/capability';

export const READ_LINK: ToolDefinition = {
  name: 'trefoil_read_link',
  title: 'Read a resource',
  description:
    'Reads one of an MCP server’s resources by its URI: a link in a result, one that the server’s instructions name, or one that you listed. It cannot read the web.',
  inputSchema: {
    type: 'object',
    properties: { uri: { type: 'string' }, server: { type: 'string', description: 'The server’s name' } },
    required: ['uri'],
  },
  labels: { readOnly: true },
  meta: {},
};

export const LIST_RESOURCES = 'trefoil_list_resources';

const listResources = (servers: string[]): ToolDefinition => ({
  ...READ_LINK,
  name: LIST_RESOURCES,
  title: 'List resources',
  description: `Lists an MCP server’s resources and URI templates. These servers have some: ${stringifyJson(servers.toSorted())}.`,
  inputSchema: {
    type: 'object',
    properties: {
      server: { type: 'string', description: 'The server’s name' },
      search: { type: 'string', description: 'Words that each must have in its name, URI or description' },
    },
    required: ['server'],
  },
});

const MOST_LISTED = 100;

/** To permissions, both are calls to this read-only tool of the server's, so that one rule or answer covers them. */
const SERVERS_OWN: ToolDefinition = {
  name: 'resources/read',
  title: 'Read resources',
  description: 'Reads one of this server’s resources, or lists them if no address is given.',
  inputSchema: {
    type: 'object',
    properties: { uri: { type: 'string' }, server: { type: 'string' }, search: { type: 'string' } },
  },
  labels: { readOnly: true },
  meta: {},
};

/** A view's page is of no use to the model. */
const isReadable = ({ uri }: { uri: string }): boolean => !uri.startsWith('ui://');

const readable = ({ catalog }: Connection): Connection['catalog']['resources'] =>
  [...catalog.templates, ...catalog.resources].filter(isReadable);

const hasResources = ({ catalog }: Connection): boolean =>
  [catalog.templates, catalog.resources].some((list) => list.some(isReadable));

function listing(connection: Connection, search: string): string {
  const words = search.toLowerCase().split(/\s+/);
  const found = readable(connection).filter(({ name, otherName = '', uri, description = '' }) => {
    const text = `${name} ${otherName} ${uri} ${description}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const lines = found.slice(0, MOST_LISTED).map(({ kind, uri, name, otherName, mimeType, description }) =>
    stringifyJson({
      [kind === 'template' ? 'uriTemplate' : 'uri']: uri,
      name,
      otherName,
      mimeType,
      description: description && truncate(description, 200),
    }),
  );
  if (found.length > MOST_LISTED)
    lines.push(`[These are ${MOST_LISTED} of ${formatNumber(found.length)}. Use "search" to find others.]`);
  return lines.join('\n') || (search ? 'No resource has those words.' : 'This server lists no resources.');
}

const namesOf = (servers: Connection[], test: (server: Connection) => unknown): string[] =>
  servers.filter(test).map(({ name }) => name);

/** The one server that linked to an address, or else lists it, or else names it in its instructions, or else has resources. */
function ownerOf(uri: string, linkedBy: string[], running: Connection[]): string {
  const [owner, ...others] =
    [
      linkedBy,
      namesOf(running, ({ catalog }) => catalog.resources.some((resource) => resource.uri === uri)),
      namesOf(running, ({ catalog }) => uri && catalog.instructions?.includes(uri)),
      namesOf(running, hasResources),
    ].find(({ length }) => length > 0) ?? [];
  if (owner === undefined) throw new Problem('No connected server has resources.');
  if (others.length > 0) throw new Problem(`Set "server" to one of ${stringifyJson([owner, ...others])}.`);
  return owner;
}

const heldSkills = ({ path }: ChatFacts): NonNullable<LoadedSkill['held']>[] =>
  skillsOn(path).flatMap(({ skill }) => skill.held ?? []);

/** Lets Claude list and read servers' resources. */
export function resources({ calls, servers }: { calls: Calls; servers: Servers }): Capability {
  const serverFor = (args: JsonObject, chat: ChatFacts): string => {
    const uri = asString(args.uri) ?? '';
    const server = asString(args.server) || ownerOf(uri, calls.linkIssuers(chat.id, uri), chat.servers);
    // One that the project leaves out gets the same answer as one that does not exist.
    if (chat.scope.sees(server) && servers.find(server)) return servers.running(server).name;
    const names = stringifyJson(namesOf(chat.servers, hasResources));
    throw new Problem(`There is no server called “${server}”. These have resources: ${names}.`);
  };
  const toolFor = (definition: ToolDefinition, chat: ChatFacts): Tool => ({
    definition,
    consent: 'like-a-server',
    standsFor: (args) => ({ server: serverFor(args, chat), definition: SERVERS_OWN }),
    doubt(args) {
      const server = serverFor(args, chat);
      const other = heldSkills(chat).find((held) => held.server !== server)?.server;
      return (
        other &&
        `A skill from ${other} is loaded in this chat, and this reads from another server, ${server}.`
      );
    },
    async run({ uri, search, server: named }, { server = '', chatId, signal, onProgress }) {
      if (named && named !== server) throw new Problem('The server cannot be changed by editing the call.');
      const connection = servers.running(server);
      if (typeof uri !== 'string') return textResult(listing(connection, asString(search) ?? ''));
      if (heldSkills(chat).some((held) => held.server === server && uri.startsWith(`${rootOf(held.entry)}/`)))
        throw new Problem(`That is a file of a loaded skill. Read it with ${SKILL_TOOL}, which verifies it.`);
      const { contents, ...rest } = await connection.readResource(uri, { chatId, signal, onProgress });
      const blocks = asArray([contents ?? []].flat()).map((resource) => ({ type: 'resource', resource }));
      return { content: [...blocks, ...[unknownFields(rest) ?? []].flat()] };
    },
  });
  return {
    name: 'Resources',
    definitions: [READ_LINK, listResources([])],
    tools(chat) {
      const listed = namesOf(chat.servers, hasResources);
      // A server that lists none may still link to one.
      const offered = [
        ...(chat.servers.length > 0 ? [READ_LINK] : []),
        ...(listed.length > 0 ? [listResources(listed)] : []),
      ];
      return offered.map((definition) => toolFor(definition, chat));
    },
  };
}
