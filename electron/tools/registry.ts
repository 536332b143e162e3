import { asObject } from '#shared/json/json';
import type { Servers } from '../servers/servers';
import type { ApiTool } from '../store/entries/entry';
import type { Capability, ChatFacts, Tool } from './capability';
import type { Consent } from './permission/consent';
import { OWN_TOOLS } from './permission/rules';
import type { Toolbox, UsableTool } from './toolbox';

/** All that Claude may use in a chat, at this moment. */
export interface Offer {
  /** Servers' tools that Claude has in full. */
  loaded: UsableTool[];
  /** Those that it knows by name only. */
  deferred: UsableTool[];
  own: ApiTool[];
  guidance: string[];
}

function forApi({ definition: { name, description = '', inputSchema } }: Tool): ApiTool {
  return { name, description, input_schema: { ...asObject(inputSchema), type: 'object' } };
}

/** Puts the capabilities' tools beside the servers'. */
export class Registry {
  constructor(
    private readonly capabilities: Capability[],
    private readonly servers: Servers,
    private readonly toolbox: Toolbox,
    private readonly consent: Consent,
    private readonly chatOf: (chatId: string) => Omit<ChatFacts, 'servers' | 'serverTools'>,
  ) {}

  offerIn(chatId: string): Offer {
    const chat = this.#factsOf(chatId);
    const capabilities = chat.scope.takesTools ? this.capabilities : [];
    const deferred = new Set(capabilities.flatMap((capability) => capability.withholds?.(chat) ?? []));
    const isDenied = ({ consent, definition }: Tool): boolean =>
      consent !== 'none' &&
      this.consent.rulebook.denyingAll({ server: OWN_TOOLS, tool: definition.name }) !== undefined;
    return {
      loaded: chat.serverTools.filter((tool) => !deferred.has(tool)),
      deferred: [...deferred],
      own: capabilities
        .flatMap((capability) => capability.tools(chat).filter((tool) => !isDenied(tool)))
        .map(forApi),
      guidance: capabilities.flatMap((capability) => capability.guidance?.(chat) || []),
    };
  }

  ownTool(chatId: string, name: string): Tool | undefined {
    const chat = this.#factsOf(chatId);
    return this.capabilities
      .flatMap((capability) => capability.tools(chat))
      .find(({ definition }) => definition.name === name);
  }

  #factsOf(chatId: string): ChatFacts {
    const chat = this.chatOf(chatId);
    const servers = this.servers.ready.filter(({ name }) => chat.scope.isOn(name));
    return { ...chat, servers, serverTools: this.toolbox.offeredIn(chatId) };
  }
}
