import { Problem } from '#shared/base/failure';
import { asArray, asObject, isObject, type JsonObject } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import { translateKeywords } from './keywords';

const ONE_SCHEMA = new Set(
  'items additionalProperties unevaluatedProperties unevaluatedItems propertyNames contains contentSchema not if then else'.split(
    ' ',
  ),
);
const SCHEMA_LIST = new Set(['allOf', 'anyOf', 'oneOf', 'prefixItems']);
const SCHEMA_MAP = new Set(['properties', 'patternProperties', 'dependentSchemas']);

export const DEFINITION_PREFIX = '#/$defs/';

/** A copy of `schema` with `change` applied to each schema directly inside it. */
function mapSubschemas(schema: JsonObject, change: (subschema: unknown) => unknown): JsonObject {
  const mapped = Object.entries(schema).map(([key, value]) => {
    if (ONE_SCHEMA.has(key)) return [key, change(value)] as const;
    if (SCHEMA_LIST.has(key) && Array.isArray(value)) return [key, asArray(value).map(change)] as const;
    if (!SCHEMA_MAP.has(key) || !isObject(value)) return [key, value] as const;
    return [
      key,
      Object.fromEntries(Object.entries(value).map(([name, item]) => [name, change(item)])),
    ] as const;
  });
  return Object.fromEntries(mapped);
}

function follow(root: JsonObject, reference: string): unknown {
  if (reference !== '#' && !reference.startsWith('#/')) {
    const named = Object.values({ ...asObject(root.definitions), ...asObject(root.$defs) }).map(asObject);
    return named.find(({ $id, id, $anchor }) => [$id, id, `#${String($anchor)}`].includes(reference));
  }
  return reference
    .split('/')
    .slice(1)
    .reduce<unknown>((parent, step) => {
      const key = decodeURIComponent(step).replaceAll('~1', '/').replaceAll('~0', '~');
      return typeof parent === 'object' && parent !== null && Object.hasOwn(parent, key)
        ? (parent as JsonObject)[key]
        : undefined;
    }, root);
}

/**
 * The same schema in draft 2020-12. Whatever is referred to moves to `$defs`, so that references survive
 * flattening and renaming, and definitions that nothing uses cost no tokens. Nothing is ever fetched.
 */
export function modernise(root: JsonObject): JsonObject {
  const names = new Map<unknown, string>();
  const taken = new Set<string>();
  let budget = LIMITS.schemaChars / 2;

  const define = (reference: string): string => {
    const target = follow(root, reference);
    if (target === undefined) throw new Problem(`it refers to ${reference}, which is not part of the schema`);
    if (!names.has(target)) {
      const stem =
        reference
          .split('/')
          .at(-1)
          ?.replace(/[^\w.-]/g, '') || 'root';
      const name = taken.has(stem) ? `${stem}-${names.size}-` : stem;
      taken.add(name);
      names.set(target, name);
    }
    return `${DEFINITION_PREFIX}${names.get(target) ?? ''}`;
  };
  const convert = (node: unknown, depth: number): unknown => {
    if (depth > LIMITS.schemaDepth || budget-- < 0) throw new Problem('it is too large or too deeply nested');
    if (!isObject(node)) return node ?? {};
    const schema = mapSubschemas(translateKeywords(node), (inner) => convert(inner, depth + 1));
    return typeof schema.$ref === 'string' ? { ...schema, $ref: define(schema.$ref) } : schema;
  };

  const schema = asObject(convert(root, 0));
  const definitions: [string, unknown][] = [];
  // Converting one definition may add more, which this loop then reaches.
  for (const [target, name] of names) definitions.push([name, convert(target, 0)]);
  return definitions.length > 0 ? { ...schema, $defs: Object.fromEntries(definitions) } : schema;
}

/** Leaves out the definitions that nothing refers to. */
export function withoutUnusedDefinitions({ $defs, ...schema }: JsonObject): JsonObject {
  const used = new Map<string, unknown>();
  const visit = (node: unknown): unknown => {
    if (!isObject(node)) return node;
    const name = typeof node.$ref === 'string' ? node.$ref.slice(DEFINITION_PREFIX.length) : undefined;
    if (name !== undefined) used.set(name, asObject($defs)[name]);
    return mapSubschemas(node, visit);
  };
  visit(schema);
  for (const definition of used.values()) visit(definition);
  return used.size > 0 ? { ...schema, $defs: Object.fromEntries(used) } : schema;
}
