// The SDK validates a result as a whole, so one odd tool would hide all the others and one odd block would
// lose a whole answer. It is therefore handed a valid, empty result that carries the real one unopened,
// and Trefoil checks that item by item.
import type { Tool } from '@modelcontextprotocol/client';
import { rounded } from '#shared/json/exact-number';
import { asArray, asObject, asStrings, isObject, type JsonObject } from '#shared/json/json';

const CARRIED = 'trefoil/result';

const PAYLOAD_KEYS = new Map([
  ['tools/list', 'tools'],
  ['prompts/list', 'prompts'],
  ['resources/list', 'resources'],
  ['resources/templates/list', 'resourceTemplates'],
  ['tools/call', 'content'],
  ['prompts/get', 'messages'],
  ['resources/read', 'contents'],
]);

/** Enough of a tool for the SDK to check and send its `x-mcp-header` parameters. */
export function toolOutline(name: string, inputSchema: unknown): Tool {
  const { $schema, properties, required, ...rest } = asObject(inputSchema);
  const objects = Object.entries(asObject(properties)).filter(([, property]) => isObject(property));
  const outline = {
    ...rest,
    type: 'object',
    properties: Object.fromEntries(objects),
    required: asStrings(required),
  };
  return { name, inputSchema: rounded(outline) as Tool['inputSchema'] };
}

export function wrapResult(method: string, result: JsonObject): JsonObject {
  const key = PAYLOAD_KEYS.get(method);
  // The SDK reads these itself, and knows only ordinary numbers.
  if (method === 'initialize' || method === 'server/discover') return rounded(result);
  if (!key || ![undefined, null, 'complete', 'task'].includes(result.resultType as string)) return result;
  const tools = method === 'tools/list' ? asArray(result.tools).map(asObject) : [];
  const outlines = tools.flatMap(({ name, inputSchema }) =>
    typeof name === 'string' ? [toolOutline(name, inputSchema)] : [],
  );
  return {
    resultType: 'complete',
    ttlMs: 0,
    cacheScope: 'private',
    [key]: outlines,
    _meta: { [CARRIED]: result },
  };
}

export function unwrapResult(result: unknown): JsonObject {
  return asObject(asObject(asObject(result)._meta)[CARRIED] ?? result);
}
