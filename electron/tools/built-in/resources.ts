import { Problem } from '#shared/base/failure';
import { formatNumber, truncate } from '#shared/text/format';
import { asArray, asString, type JsonObject } from '#shared/json/json';
import type { ToolDefinition } from '../../servers/catalog';
import type { Connection } from '../../servers/connection';
import type { Servers } from '../../servers/servers';
import type { ApiTool } from '../../store/entries/entry';
import type { Store } from '../../store/store';
import type { ScopeOf } from '../scope';
import type { Target } from '../target';

export const READ_LINK: ApiTool = {
  name: 'trefoil_read_link',
  description:
    'Reads one of an MCP server’s resources by its URI: a link in a result, one that the server’s instructions name, or one that you listed. It cannot read the web.',
  input_schema: {
    type: 'object',
    properties: { uri: { type: 'string' }, server: { type: 'string', description: 'The server’s name' } },
    required: ['uri'],
  },
};

const LIST_RESOURCES = 'trefoil_list_resources';

export const listResources = (servers: string[]): ApiTool => ({
  name: LIST_RESOURCES,
  description: `Lists an MCP server’s resources and URI templates. These servers have some: ${JSON.stringify(servers.toSorted())}.`,
  input_schema: {
    type: 'object',
    properties: {
      server: { type: 'string', description: 'The server’s name' },
      search: { type: 'string', description: 'Words that each must have in its name, URI or description' },
    },
    required: ['server'],
  },
});

export const isResourceTool = (name?: string): boolean => name === READ_LINK.name || name === LIST_RESOURCES;

const MOST_LISTED = 100;

/** To permissions, both are calls to this read-only tool of the server's, so that one rule or answer covers them. */
const DEFINITION: ToolDefinition = {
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
const readable = ({ catalog }: Connection): Connection['catalog']['resources'] =>
  [...catalog.templates, ...catalog.resources].filter(({ uri }) => !uri.startsWith('ui://'));

export const hasResources = ({ catalog }: Connection): boolean =>
  [catalog.templates, catalog.resources].some((list) => list.some(({ uri }) => !uri.startsWith('ui://')));

function listing(connection: Connection, search: string): string {
  const words = search.toLowerCase().split(/\s+/);
  const found = readable(connection).filter(({ name, uri, description = '' }) => {
    const text = `${name} ${uri} ${description}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const lines = found.slice(0, MOST_LISTED).map(({ kind, uri, name, mimeType, description }) =>
    JSON.stringify({
      [kind === 'template' ? 'uriTemplate' : 'uri']: uri,
      name,
      mimeType,
      description: description && truncate(description, 200),
    }),
  );
  if (found.length > MOST_LISTED)
    lines.push(`[These are ${MOST_LISTED} of ${formatNumber(found.length)}. Use "search" to find others.]`);
  return lines.join('\n') || (search ? 'No resource has those words.' : 'This server lists no resources.');
}

/** Lets Claude list and read servers' resources. */
export class ResourceTools {
  constructor(
    private readonly store: Store,
    private readonly servers: Servers,
    private readonly scopeOf: ScopeOf,
  ) {}

  target(chatId: string, args: JsonObject): Target {
    const server = asString(args.server) || this.#ownerOf(chatId, asString(args.uri) ?? '');
    const { sees, isOn } = this.scopeOf(chatId);
    // One that the project leaves out gets the same answer as one that does not exist.
    if (!sees(server) || !this.servers.all.some(({ name }) => name === server)) {
      const others = this.servers.ready.filter((one) => isOn(one.name) && hasResources(one));
      const names = JSON.stringify(others.map(({ name }) => name));
      throw new Problem(`There is no server called “${server}”. These have resources: ${names}.`);
    }
    const connection = this.servers.running(server);
    return {
      server,
      definition: DEFINITION,
      run: async ({ uri, search, server: named }, options) => {
        if (named && named !== server) throw new Problem('The server cannot be changed by editing the call.');
        if (typeof uri !== 'string')
          return { content: [{ type: 'text', text: listing(connection, asString(search) ?? '') }] };
        const { contents } = await connection.readResource(uri, options);
        return { content: asArray(contents).map((resource) => ({ type: 'resource', resource })) };
      },
    };
  }

  /** The one server that linked to an address, or else lists it, or else names it in its instructions, or else has resources. */
  #ownerOf(chatId: string, uri: string): string {
    const running = this.servers.ready.filter(({ name }) => this.scopeOf(chatId).isOn(name));
    const named = (test: (connection: Connection) => unknown): string[] =>
      running.filter(test).map(({ name }) => name);
    const [owner, ...others] =
      [
        this.store.calls.linkIssuers(chatId, uri),
        named(({ catalog }) => catalog.resources.some((resource) => resource.uri === uri)),
        named(({ catalog }) => uri && catalog.instructions?.includes(uri)),
        named(hasResources),
      ].find(({ length }) => length > 0) ?? [];
    if (owner === undefined) throw new Problem('No connected server has resources.');
    if (others.length > 0) throw new Problem(`Set "server" to one of ${JSON.stringify([owner, ...others])}.`);
    return owner;
  }
}
