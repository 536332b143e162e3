import { count, truncate } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import { sum } from '../../content/tokens';
import type { ToolDefinition } from '../../servers/catalog';
import type { Servers } from '../../servers/servers';
import type { ApiTool } from '../../store/entries/entry';
import type { Settings } from '../../store/settings/settings';
import type { ScopeOf } from '../scope';
import type { Target } from '../target';
import type { Toolbox, UsableTool } from '../toolbox';

export const FIND_TOOLS: ApiTool = {
  name: 'trefoil_search_tools',
  description:
    'Loads tools, so that you can call them. Give the exact names of those that you need, or a few keywords for what you want to do.',
  input_schema: {
    type: 'object',
    properties: { query: { type: 'string', maxLength: 2_000 } },
    required: ['query'],
  },
};

const DEFINITION: ToolDefinition = {
  name: FIND_TOOLS.name,
  inputSchema: FIND_TOOLS.input_schema,
  labels: { readOnly: true },
  meta: {},
};

/** A chat's tools: those that Claude has in full, and those that it knows by name only. */
export interface Offer {
  loaded: UsableTool[];
  deferred: UsableTool[];
  /** Present while tools are loaded on demand. */
  finder?: ApiTool;
}

/** The search tool, whose description lists tool names. Loaded ones stay listed, so loading does not change it. */
function finderFor(tools: UsableTool[]): ApiTool {
  let room: number = LIMITS.toolNameChars;
  const names = tools.map(({ alias }) => alias).filter((alias) => (room -= alias.length + 1) >= 0);
  const rest =
    names.length < tools.length
      ? `\nKeywords also find ${count(tools.length - names.length, 'more tool')}.`
      : '';
  return {
    ...FIND_TOOLS,
    description: `${FIND_TOOLS.description} These can be loaded:\n${names.join(' ')}${rest}`,
  };
}

/**
 * Keeps definitions out of the window until Claude asks for them. The search runs here and what it finds arrives
 * as an ordinary tool change, so it needs nothing of the API that a compatible endpoint lacks.
 */
export class OnDemandTools {
  constructor(
    private readonly toolbox: Toolbox,
    private readonly servers: Servers,
    private readonly settings: Settings,
    private readonly scopeOf: ScopeOf,
  ) {}

  /** `wanted` gives the aliases that Claude has asked for or used. */
  offerIn(chatId: string, wanted: () => Set<string>): Offer {
    const tools = this.toolbox.offeredIn(chatId);
    const when = this.settings.value.toolsOnDemand;
    const isOn =
      when === 'always' ||
      (when === 'auto' && sum(tools.map(({ tokens }) => tokens)) > this.scopeOf(chatId).definitionTokens);
    const optional = isOn ? tools.filter((tool) => !this.#alwaysLoads(tool)) : [];
    if (optional.length === 0) return { loaded: tools, deferred: [] };
    const asked = wanted();
    const deferred = new Set(optional.filter(({ alias }) => !asked.has(alias)));
    return {
      loaded: tools.filter((tool) => !deferred.has(tool)),
      deferred: [...deferred],
      finder: finderFor(optional),
    };
  }

  finder(chatId: string): Target {
    return {
      definition: DEFINITION,
      run: async ({ query }) => {
        const { searchTools } = await import('./tool-search');
        const found = searchTools(this.toolbox.offeredIn(chatId), String(query));
        const lines = found.map(
          ({ alias, api }) => `${alias}: ${truncate(api.description.replace(/\s+/g, ' '), 100)}`,
        );
        const text =
          found.length > 0
            ? `You can now call:\n${lines.join('\n')}`
            : 'No tool matches. Try other words, or a name from the list.';
        return { content: [{ type: 'text', text }], loaded: found.map(({ alias }) => alias) };
      },
    };
  }

  /** `alwaysLoad` in the server's config wins over what the tool's own metadata asks for. */
  #alwaysLoads({ server, definition }: UsableTool): boolean {
    return this.servers.find(server)?.config.alwaysLoad ?? definition.meta['anthropic/alwaysLoad'] === true;
  }
}
