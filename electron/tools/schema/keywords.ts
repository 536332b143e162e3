import { asArray, asObject, asStrings, isObject, type JsonObject } from '#shared/json/json';

const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];
const TYPE_SLIPS = new Map(
  Object.entries({
    str: 'string',
    int: 'integer',
    float: 'number',
    bool: 'boolean',
    dict: 'object',
    list: 'array',
  }),
);
/** Identifiers and definitions mean nothing once references have been resolved. */
const DROPPED = new Set([
  '$schema',
  '$id',
  'id',
  '$anchor',
  '$defs',
  'definitions',
  '$recursiveAnchor',
  '$dynamicAnchor',
  '$vocabulary',
]);

function translateType(schema: JsonObject): void {
  const named = [schema.type].flat().map((type) => (typeof type === 'string' ? type.toLowerCase() : type));
  const types = named.map((type) => (typeof type === 'string' ? (TYPE_SLIPS.get(type) ?? type) : type));
  if (schema.nullable === true && Array.isArray(schema.enum) && !schema.enum.includes(null))
    schema.enum = [...asArray(schema.enum), null];
  if (schema.nullable === true) types.push('null');
  delete schema.nullable;
  if (types.includes('any')) delete schema.type;
  // An unknown type is left as it is, to be reported, and an absent one stays absent.
  if (!types.every((type) => TYPES.includes(type as string))) return;
  const unique = [...new Set(types)];
  schema.type = unique.length === 1 ? unique[0] : unique;
}

function translateBounds(schema: JsonObject): void {
  for (const [exclusive, inclusive] of [
    ['exclusiveMinimum', 'minimum'],
    ['exclusiveMaximum', 'maximum'],
  ] as const) {
    if (typeof schema[exclusive] !== 'boolean') continue;
    if (schema[exclusive]) [schema[exclusive], schema[inclusive]] = [schema[inclusive], undefined];
    else schema[exclusive] = undefined;
  }
}

function translateRequired(schema: JsonObject): void {
  const flagged = Object.entries(asObject(schema.properties)).filter(
    ([, property]) => asObject(property).required === true,
  );
  const names = new Set([...asStrings([schema.required].flat()), ...flagged.map(([name]) => name)]);
  schema.required = names.size > 0 || Array.isArray(schema.required) ? [...names] : undefined;
}

function translateDependencies(schema: JsonObject): void {
  for (const [name, dependency] of Object.entries(asObject(schema.dependencies))) {
    const keyword = isObject(dependency) ? 'dependentSchemas' : 'dependentRequired';
    schema[keyword] = {
      ...asObject(schema[keyword]),
      [name]: isObject(dependency) ? dependency : [dependency].flat(),
    };
  }
  delete schema.dependencies;
}

/** Rewrites one level of a schema from drafts 3 to 2019-09, and OpenAPI 3.0, as draft 2020-12. */
export function translateKeywords(original: JsonObject): JsonObject {
  const meaningful = ([key, value]: [string, unknown]): boolean =>
    value !== undefined && !DROPPED.has(key) && (value !== null || key === 'default' || key === 'const');
  const schema = Object.fromEntries(Object.entries(original).filter(meaningful));
  translateType(schema);
  translateBounds(schema);
  translateRequired(schema);
  translateDependencies(schema);
  if (Array.isArray(schema.items)) {
    [schema.prefixItems, schema.items] = [
      schema.items.length > 0 ? schema.items : undefined,
      schema.additionalItems,
    ];
  }
  delete schema.additionalItems;
  if (schema.examples !== undefined && !Array.isArray(schema.examples)) schema.examples = [schema.examples];
  if (Array.isArray(schema.properties) && schema.properties.length === 0) schema.properties = {};
  if (schema.divisibleBy !== undefined)
    [schema.multipleOf, schema.divisibleBy] = [schema.divisibleBy, undefined];
  if (schema.$recursiveRef !== undefined) [schema.$ref, schema.$recursiveRef] = ['#', undefined];
  return Object.fromEntries(Object.entries(schema).filter(meaningful));
}
