import MiniSearch, { type SearchResult } from 'minisearch';

import { asObject, asString } from '#shared/json/json';
import { sum } from '../../content/tokens';
import type { UsableTool } from '../../tools/toolbox';
import { isMatched, type Keyword, keywordsOf, termOf, tokensOf } from '../../base/search-terms';

const FOUND = 5;
const MOST_NAMED = 30;
/** A word in a tool's parameters says less about its purpose than one in its name or description. */
const PARAMETER_WEIGHT = 0.5;
const NAME = /[\w-]+/g;

function fieldsOf({ server, definition, api }: UsableTool, id: number): Record<string, string | number> {
  const parameters = Object.entries(asObject(api.input_schema.properties)).map(
    ([name, schema]) => `${name} ${asString(asObject(schema).description) ?? ''}`,
  );
  const name = [definition.name, definition.title, asString(definition.meta['anthropic/searchHint'])].join(
    ' ',
  );
  return { id, server, name, description: api.description, parameters: parameters.join(' ') };
}

/** How fully a search result matches a keyword, from 0 to 1. */
function credit(keyword: Keyword, { match }: SearchResult): number {
  const fieldsWith = (term: string): string[] => (Object.hasOwn(match, term) && match[term]) || [];
  if (isMatched(keyword, (term) => fieldsWith(term).some((field) => field !== 'parameters'))) return 1;
  return isMatched(keyword, (term) => fieldsWith(term).length > 0) ? PARAMETER_WEIGHT : 0;
}

/**
 * The tools that fit some keywords, best first. Sharing a common word such as "list" is not enough: a tool must
 * match more than half of the query, where rare words weigh more, or the query must hold every word of its name.
 */
function strongMatches(tools: UsableTool[], query: string): UsableTool[] {
  const index = new MiniSearch({
    fields: ['server', 'name', 'description', 'parameters'],
    tokenize: tokensOf,
    processTerm: termOf,
  });
  index.addAll(tools.map(fieldsOf));
  const results = index.search(query, { boost: { name: 3, server: 2, parameters: PARAMETER_WEIGHT } });

  const weighted = keywordsOf(query).map((keyword) => {
    // Inverse document frequency. A word that no tool has weighs as much as one that a single tool has.
    const toolsWithIt = results.filter((result) => credit(keyword, result) > 0).length;
    return { keyword, weight: Math.log(1 + tools.length / Math.max(toolsWithIt, 1)) };
  });
  const half = sum(weighted.map(({ weight }) => weight)) / 2;

  return results.flatMap((result) => {
    const tool = tools[result.id as number];
    if (!tool) return [];
    const name = keywordsOf(tool.definition.name);
    const spellsName = name.length > 0 && name.every((keyword) => credit(keyword, result) > 0);
    const matched = sum(weighted.map(({ keyword, weight }) => weight * credit(keyword, result)));
    return spellsName || matched > half ? [tool] : [];
  });
}

/** The tools that a query names exactly, and then those that fit its other words best. */
export function searchTools(tools: UsableTool[], query: string): UsableTool[] {
  const given = new Set(query.match(NAME));
  const named = tools
    .filter(({ alias, definition }) => given.has(alias) || given.has(definition.name))
    .slice(0, MOST_NAMED);
  // Tool names are taken out of the keywords, except a plain word such as "search", which may be meant as both.
  const names = new Set(
    named.flatMap(({ alias, definition }) => [alias, definition.name]).filter((name) => /[^a-z]/.test(name)),
  );
  const rest = query.replace(NAME, (word) => (names.has(word) ? '' : word));
  return [...new Set([...named, ...strongMatches(tools, rest).slice(0, FOUND)])];
}
