import { count, truncate } from '#shared/text/format';
import { LIMITS } from '#shared/base/limits';
import { sum } from '../../content/tokens';
import type { ToolDefinition } from '../../servers/catalog';
import type { Path } from '../../store/entries/entry';
import type { Settings } from '../../store/settings/settings';
import { type Capability, type ChatFacts, textResult, type ToolResult } from '../../tools/capability';
import type { UsableTool } from '../../tools/toolbox';

/** The tools that Claude has searched for or called. */
function toolsWantedIn(path: Path): Set<string> {
  const called = path.flatMap((entry) => (entry.kind === 'assistant' ? entry.blocks : []));
  return new Set([
    ...path.flatMap((entry) => (entry.kind === 'results' && entry.loaded) || []),
    ...called.flatMap((block) => (block.type === 'tool_use' ? block.name : [])),
  ]);
}

/** Its description lists tool names. Loaded ones stay listed, so loading does not change it. */
function definitionFor(tools: UsableTool[]): ToolDefinition {
  let room: number = LIMITS.toolNameChars;
  const names = tools.map(({ alias }) => alias).filter((alias) => (room -= alias.length + 1) >= 0);
  const rest =
    names.length < tools.length
      ? `\nKeywords also find ${count(tools.length - names.length, 'more tool')}.`
      : '';
  return {
    name: 'trefoil_search_tools',
    title: 'Find tools',
    description: `Loads tools, so that you can call them. Give the exact names of those that you need, or a few keywords for what you want to do. These can be loaded:\n${names.join(' ')}${rest}`,
    inputSchema: {
      type: 'object',
      properties: { query: { type: 'string', maxLength: 2_000 } },
      required: ['query'],
    },
    labels: { readOnly: true },
    meta: {},
  };
}

async function search(tools: UsableTool[], query: string): Promise<ToolResult> {
  const found = (await import('./ranking')).searchTools(tools, query);
  const lines = found.map(
    ({ alias, api }) => `${alias}: ${truncate(api.description.replace(/\s+/g, ' '), 100)}`,
  );
  const text =
    found.length > 0
      ? `You can now call:\n${lines.join('\n')}`
      : 'No tool matches. Try other words, or a name from the list.';
  return { ...textResult(text), loaded: found.map(({ alias }) => alias) };
}

/**
 * Keeps definitions out of the window until Claude asks for them. The search runs here and what it finds arrives
 * as an ordinary tool change, so it needs nothing of the API that a compatible endpoint lacks.
 */
export function toolSearch({ settings }: { settings: Settings }): Capability {
  const onDemand = ({ serverTools, servers, scope }: ChatFacts): UsableTool[] => {
    const when = settings.value.toolsOnDemand;
    const isTooMuch = sum(serverTools.map(({ tokens }) => tokens)) > scope.definitionTokens;
    if (when === 'never' || (when === 'auto' && !isTooMuch)) return [];
    // `alwaysLoad` in the server's config wins over what the tool's own metadata asks for.
    const configured = new Map(servers.map(({ name, config }) => [name, config.alwaysLoad]));
    return serverTools.filter(
      ({ server, definition }) =>
        !(configured.get(server) ?? definition.meta['anthropic/alwaysLoad'] === true),
    );
  };
  return {
    name: 'Tool search',
    definitions: [],
    withholds(chat) {
      const wanted = toolsWantedIn(chat.visible);
      return onDemand(chat).filter(({ alias }) => !wanted.has(alias));
    },
    tools(chat) {
      const optional = onDemand(chat);
      if (optional.length === 0) return [];
      return [
        {
          definition: definitionFor(optional),
          consent: 'none',
          run: ({ query }) => search(chat.serverTools, String(query)),
        },
      ];
    },
  };
}
