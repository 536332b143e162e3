import { asArray, asObject, isObject, type JsonObject } from '#shared/json/json';

/** To Vega, these spell a path into a nested object. */
const PATH_SIGNS = /[.[\]'"]/g;
const HOLDS_ROWS = new Set(['data', 'datasets']);
const NAMES_FIELDS = new Set(['field', 'groupby', 'fold']);

/** What is under each key of this name, anywhere in a chart but its rows. */
export function valuesAt(value: unknown, wanted: string): unknown[] {
  if (Array.isArray(value)) return value.flatMap((item) => valuesAt(item, wanted));
  return Object.entries(asObject(value)).flatMap(([key, inner]) => {
    if (key === wanted) return [inner];
    return HOLDS_ROWS.has(key) ? [] : valuesAt(inner, wanted);
  });
}

/** Makes a field such as `Unit.Price` or `Mass [kg]` mean the column of that name, where there is one. */
export function withLiteralFields(spec: JsonObject, columns: Set<string>): JsonObject {
  const rewrite = (value: unknown, key: string): unknown => {
    if (HOLDS_ROWS.has(key)) return value;
    if (Array.isArray(value)) return value.map((item) => rewrite(item, key));
    if (isObject(value)) return withLiteralFields(value, columns);
    const isColumn = NAMES_FIELDS.has(key) && typeof value === 'string' && columns.has(value);
    return isColumn ? value.replace(PATH_SIGNS, '\\$&') : value;
  };
  const literal = Object.fromEntries(Object.entries(spec).map(([key, value]) => [key, rewrite(value, key)]));
  const { field, aggregate } = spec;
  if (typeof field !== 'string' || literal.field === field) return literal;
  // The title that Vega makes up would show the backslashes.
  return { title: typeof aggregate === 'string' ? `${field} (${aggregate})` : field, ...literal };
}

/** A field that the rows lack. Vega would draw nothing for it, and say nothing. */
export function missingField(spec: JsonObject, columns: Set<string>): string | undefined {
  const steps = valuesAt(spec, 'transform').flatMap(asArray).map(asObject);
  // Other steps make fields whose names are not written in the chart.
  if (!steps.every((step) => 'filter' in step || 'calculate' in step)) return undefined;
  const known = new Set([...columns, ...steps.map((step) => step.as)]);
  return valuesAt(valuesAt(spec, 'encoding'), 'field')
    .filter((field) => typeof field === 'string')
    .find((field) => !known.has(field.replaceAll('\\', '')) && !known.has(field.split(PATH_SIGNS)[0]));
}
