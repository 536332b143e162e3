import type { Feature } from '#shared/chat/features';
import { asObject } from '#shared/json/json';
import { jsonTokens, sum, textTokens } from '../content/tokens';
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
  /** What each switch costs while it is on, in tokens. */
  features: Partial<Record<Feature, number>>;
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
    const capabilities = this.#usedIn(chat);
    const deferred = new Set(capabilities.flatMap((capability) => capability.withholds?.(chat) ?? []));
    const isDenied = ({ consent, definition }: Tool): boolean =>
      consent !== 'none' &&
      this.consent.rulebook.denyingAll({ server: OWN_TOOLS, tool: definition.name }) !== undefined;
    const offers = capabilities.map((capability) => {
      const all = capability.tools(chat);
      const tools = all.filter((tool) => !isDenied(tool)).map(forApi);
      const isRuledOut = all.length > 0 && tools.length === 0;
      return {
        feature: capability.feature,
        tools,
        guidance: (!isRuledOut && capability.guidance?.(chat)) || '',
      };
    });
    return {
      loaded: chat.serverTools.filter((tool) => !deferred.has(tool)),
      deferred: [...deferred],
      own: offers.flatMap(({ tools }) => tools),
      guidance: offers.flatMap(({ guidance }) => guidance || []),
      features: Object.fromEntries(
        offers.flatMap(({ feature, tools, guidance }) =>
          feature ? [[feature, sum(tools.map(jsonTokens)) + textTokens(guidance)]] : [],
        ),
      ),
    };
  }

  ownTool(chatId: string, name: string): Tool | undefined {
    const chat = this.#factsOf(chatId);
    return this.#usedIn(chat)
      .flatMap((capability) => capability.tools(chat))
      .find(({ definition }) => definition.name === name);
  }

  #usedIn({ scope }: ChatFacts): Capability[] {
    return this.capabilities.filter(({ feature }) => scope.takesTools && (!feature || scope.uses(feature)));
  }

  #factsOf(chatId: string): ChatFacts {
    const chat = this.chatOf(chatId);
    const servers = this.servers.ready.filter(({ name }) => chat.scope.isOn(name));
    return { ...chat, servers, serverTools: this.toolbox.offeredIn(chatId) };
  }
}
