import MiniSearch from 'minisearch';

import { asObject, asString } from '#shared/json';
import type { UsableTool } from './toolbox';
import { termsOf, withValueKinds, wordsOf } from './vocabulary';

const FOUND = 5;
const MOST_NAMED = 30;

function fieldsOf({ server, definition, api }: UsableTool, id: number): Record<string, string | number> {
  const parameters = Object.entries(asObject(api.input_schema.properties)).map(
    ([name, schema]) => `${name} ${asString(asObject(schema).description) ?? ''}`,
  );
  const name = [definition.name, definition.title, asString(definition.meta['anthropic/searchHint'])].join(
    ' ',
  );
  return { id, server, name, description: api.description, parameters: parameters.join(' ') };
}

/** The tools that a query names exactly, or else those that fit its words best. */
export function searchTools(tools: UsableTool[], query: string): UsableTool[] {
  const given = new Set(query.split(/[^\w-]+/));
  const named = tools.filter(({ alias }) => given.has(alias));
  if (named.length > 0) return named.slice(0, MOST_NAMED);

  const index = new MiniSearch({
    fields: ['server', 'name', 'description', 'parameters'],
    tokenize: wordsOf,
    processTerm: termsOf,
  });
  index.addAll(tools.map(fieldsOf));
  const results = index.search(withValueKinds(query), { boost: { name: 3, server: 2, parameters: 0.5 } });
  return results.slice(0, FOUND).flatMap(({ id }) => tools[id as number] ?? []);
}
