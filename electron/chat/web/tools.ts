import { LIMITS } from '#shared/base/limits';
import type { WebTool } from '#shared/chat/web';
import type { WebToolDefinition } from '../../store/entries/entry';

/** Later versions filter what they find by running code, which not every model or provider can. */
const DEFINITIONS: Record<WebTool, WebToolDefinition> = {
  web_search: { type: 'web_search_20250305', name: 'web_search', max_uses: LIMITS.webUsesPerRequest },
  web_fetch: {
    type: 'web_fetch_20250910',
    name: 'web_fetch',
    max_uses: LIMITS.webUsesPerRequest,
    max_content_tokens: LIMITS.outputTokens,
    citations: { enabled: true },
  },
};

export const webDefinitions = (tools: WebTool[]): WebToolDefinition[] | undefined =>
  tools.length > 0 ? tools.map((tool) => DEFINITIONS[tool]) : undefined;
