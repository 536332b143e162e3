import { stringifyJson } from '#shared/json/exact-json';
import { Problem } from '#shared/base/failure';
import { formatNumber } from '#shared/text/format';
import { asObject, isObject, type JsonObject, sameJson } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import type { ApiTool } from '../../store/entries/entry';
import { sha256 } from '../../base/hash';
import { describeAlternatives, flatten } from './flatten';
import { modernise, withoutUnusedDefinitions } from './modernise';
import { schemaFault } from './validate';

export interface AdaptedSchema {
  forApi: ApiTool['input_schema'];
  /** Flat like `forApi`, but with the server's own parameter names. */
  forForm: JsonObject;
  /** The parameter groups, in words. */
  constraint: string;
  /** From the server's name to the one that the API accepts, for those that differ. */
  renamed: Map<string, string>;
}

const ACCEPTED_NAME = /^[a-zA-Z0-9_.-]{1,64}$/;
const MERGED = new Set(['allOf', 'anyOf', 'oneOf', '$ref']);
/** These speak of parameters by name, and would be wrong after merging or renaming. Calls are still checked against them. */
const NAME_BOUND = new Set(
  'if then else not dependentRequired dependentSchemas propertyNames unevaluatedProperties'.split(' '),
);

function acceptedNames(names: string[]): Map<string, string> {
  const taken = new Set(names);
  const renamed = new Map<string, string>();
  for (const name of names.filter((one) => !ACCEPTED_NAME.test(one))) {
    const plain = name.replace(/[^a-zA-Z0-9_.-]+/g, '_').replace(/^_|_$/g, '');
    const usable = ACCEPTED_NAME.test(plain) && !taken.has(plain);
    const accepted = usable ? plain : `${plain.slice(0, 50) || 'parameter'}_${sha256(name).slice(0, 8)}`;
    taken.add(accepted);
    renamed.set(name, accepted);
  }
  return renamed;
}

/** Makes any input schema one that the API accepts, or throws a Problem that says why it cannot be. */
export function adaptSchema(given: unknown): AdaptedSchema {
  const original = given === true ? {} : (given ?? {});
  if (!isObject(original)) throw new Problem('it is not an object');
  if (stringifyJson(original).length > LIMITS.schemaChars)
    throw new Problem(`it is over ${formatNumber(LIMITS.schemaChars)} characters long`);
  const schema = modernise(original);
  const fault = schemaFault(schema);
  if (fault) throw new Problem(fault);

  const { properties, required, alternatives } = flatten(schema);
  // A required parameter that is not described would otherwise have no field, and keep a name that may be refused.
  for (const name of required) if (!properties.has(name)) properties.set(name, {});
  const renamed = acceptedNames([...properties.keys()]);
  const rename = (name: string): string => renamed.get(name) ?? name;
  const reshaped = renamed.size > 0 || Object.keys(schema).some((key) => MERGED.has(key));
  const kept = Object.entries(schema).filter(
    ([key]) => !MERGED.has(key) && !(reshaped && NAME_BOUND.has(key)),
  );

  const assemble = (nameOf: (name: string) => string): ApiTool['input_schema'] => ({
    ...withoutUnusedDefinitions({
      ...Object.fromEntries(kept),
      properties: Object.fromEntries([...properties].map(([name, property]) => [nameOf(name), property])),
      ...(required.size > 0 && { required: [...required].map(nameOf) }),
    }),
    type: 'object',
  });
  const constraint = alternatives
    .map((choice) => `Input constraint: provide ${describeAlternatives(choice, rename)}.`)
    .join(' ');
  return { forApi: assemble(rename), forForm: assemble(String), constraint, renamed };
}

export function restoreNames(input: JsonObject, renamed: Map<string, string>): JsonObject {
  const originals = new Map([...renamed].map(([original, accepted]) => [accepted, original]));
  return Object.fromEntries(
    Object.entries(input).map(([name, value]) => [originals.get(name) ?? name, value]),
  );
}

/** What had to be changed in a schema, in words for its author. */
export function repairsOf(given: unknown, { renamed }: AdaptedSchema): string[] {
  const { $schema, ...original } = asObject(given);
  const { $schema: dialect, ...modern } = modernise(original);
  const merged = Object.keys(original).filter((key) => MERGED.has(key));
  return [
    original.type !== 'object' && 'its type was not "object"',
    !sameJson(modern, original) && 'some keywords were rewritten for JSON Schema 2020-12',
    merged.length > 0 && `${merged.join(' and ')} at its top was flattened`,
    renamed.size > 0 && `${[...renamed.keys()].join(', ')} had to be renamed`,
  ].filter((repair) => typeof repair === 'string');
}
