import { stringifyJson } from '#shared/json/exact-json';
import { Problem } from '#shared/base/failure';
import { asArray, asObject, asStrings, canonicalJson, isObject, type JsonObject } from '#shared/json/json';
import { DEFINITION_PREFIX } from './modernise';

/** One way to fill in a call. */
export interface Group {
  required: string[];
  optional: string[];
  /** Parameters that this group fixes to one value, which is how a tagged union tells its branches apart. */
  fixed: Map<string, unknown>;
  alternatives: Alternatives[];
}

export interface Alternatives {
  exactlyOne: boolean;
  groups: Group[];
}

export interface Flat {
  properties: Map<string, unknown>;
  required: Set<string>;
  alternatives: Alternatives[];
}

const MOST_BRANCHES = 5_000;

function distinct(schemas: unknown[]): unknown[] {
  return [...new Map(schemas.map((schema) => [canonicalJson(schema), schema])).values()];
}

function valuesOf(schema: unknown): unknown[] | undefined {
  if (!isObject(schema)) return undefined;
  return 'const' in schema ? [schema.const] : Array.isArray(schema.enum) ? asArray(schema.enum) : undefined;
}

function both(a: unknown, b: unknown): unknown {
  if (!isObject(a) || !isObject(b)) return { allOf: [a, b] };
  const clash = Object.keys(b).some(
    (key) => key in a && key !== 'description' && canonicalJson(a[key]) !== canonicalJson(b[key]),
  );
  return clash ? { allOf: [a, b] } : { ...b, ...a };
}

function either(schemas: unknown[]): unknown {
  const options = distinct(schemas);
  if (options.length === 1) return options[0];
  const plain = distinct(
    options.map((option) => ({ ...asObject(option), const: undefined, enum: undefined })),
  );
  const lists = options.map(valuesOf);
  if (plain.length > 1 || lists.includes(undefined)) return { anyOf: options };
  const { const: one, enum: many, ...shared } = asObject(plain[0]);
  return { ...shared, enum: distinct(lists.flat()) };
}

function toGroup({ properties, required, alternatives }: Flat): Group {
  const fixed = [...properties].flatMap(([name, schema]) => {
    const values = valuesOf(schema);
    return values?.length === 1 ? [[name, values[0]] as const] : [];
  });
  const optional = [...properties.keys()].filter((name) => !required.has(name));
  return { required: [...required], optional, fixed: new Map(fixed), alternatives };
}

function addAll(flat: Flat, other: Flat): void {
  for (const [name, schema] of other.properties) {
    flat.properties.set(name, flat.properties.has(name) ? both(flat.properties.get(name), schema) : schema);
  }
  for (const name of other.required) flat.required.add(name);
  flat.alternatives.push(...other.alternatives);
}

function addAny(flat: Flat, branches: Flat[], exactlyOne: boolean): void {
  const byName = Map.groupBy(
    branches.flatMap((branch) => [...branch.properties]),
    ([name]) => name,
  );
  const properties = new Map<string, unknown>();
  for (const [name, uses] of byName) {
    // A branch that narrows a shared parameter must not narrow it for the branches that do not.
    if (flat.properties.has(name) && uses.length < branches.length) continue;
    properties.set(name, either(uses.map(([, schema]) => schema)));
  }
  const required = branches.map((branch) => branch.required).reduce((all, some) => all.intersection(some));
  const alternatives =
    branches.length > 1 ? [{ exactlyOne, groups: branches.map(toGroup) }] : (branches[0]?.alternatives ?? []);
  addAll(flat, { properties, required, alternatives });
}

function canBeObject(schema: unknown): boolean {
  return schema !== false && [asObject(schema).type ?? 'object'].flat().includes('object');
}

/** Merges the combinators and references at the root of a modernised schema, which the API refuses there. */
export function flatten(root: JsonObject): Flat {
  let budget = MOST_BRANCHES;
  const collect = (node: unknown, within: string[]): Flat | undefined => {
    if (budget-- < 0) throw new Problem('it has too many alternatives');
    if (!canBeObject(node)) return undefined;
    const schema = asObject(node);
    const properties = new Map(Object.entries(asObject(schema.properties)));
    const flat: Flat = { properties, required: new Set(asStrings(schema.required)), alternatives: [] };

    const parts = asArray(schema.allOf).map((part) => collect(part, within));
    if (typeof schema.$ref === 'string' && !within.includes(schema.$ref)) {
      parts.unshift(
        collect(asObject(root.$defs)[schema.$ref.slice(DEFINITION_PREFIX.length)], [...within, schema.$ref]),
      );
    }
    for (const part of parts) {
      if (!part) return undefined;
      addAll(flat, part);
    }
    for (const keyword of ['anyOf', 'oneOf']) {
      if (asArray(schema[keyword]).length === 0) continue;
      const branches = asArray(schema[keyword]).flatMap((branch) => collect(branch, within) ?? []);
      if (branches.length === 0) return undefined;
      addAny(flat, branches, keyword === 'oneOf');
    }
    return flat;
  };
  const flat = collect(root, []);
  if (!flat) throw new Problem('it does not describe an object');
  return flat;
}

/** Says in words what flattening took out of the schema. */
export function describeAlternatives(
  { exactlyOne, groups }: Alternatives,
  rename: (name: string) => string,
): string {
  const describe = ({ required, optional, fixed, alternatives }: Group): string => {
    const list = (names: string[]): string =>
      names
        .map((name) =>
          fixed.has(name) ? `${rename(name)} = ${stringifyJson(fixed.get(name))}` : rename(name),
        )
        .join(', ');
    const pieces = [list(required), optional.length > 0 && `optional: ${list(optional)}`];
    const nested = alternatives.map((inner) => `with ${describeAlternatives(inner, rename)}`);
    return `(${[...pieces, ...nested].filter(Boolean).join('; ') || 'no parameters'})`;
  };
  return `${exactlyOne ? 'exactly' : 'at least'} one of these parameter groups: ${groups.map(describe).join(' or ')}`;
}
