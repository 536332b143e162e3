import { asArray, asNumber, asObject, asString, asStrings, type JsonObject } from '../json/json';

/** On empty text a pattern can try each of its branches twice, so this many are always quick. */
const MOST_BRANCHES = 16;
/** These formats have no empty form. Any other is only a hint. */
const NEVER_EMPTY = /^((idn-)?(email|hostname)|[ui]ri|url|date|time|date-time|duration|uuid|ipv[46])$/;

function matchesEmpty(pattern: string): boolean {
  if ((pattern.match(/[|?*+{]/g)?.length ?? 0) > MOST_BRANCHES) return false;
  // Whatever matches nothing once, does so any number of times.
  const once = pattern.replace(/\{0*[1-9]\d*(,\d*)?\}/g, '{1}');
  try {
    return new RegExp(once).test('');
  } catch {
    // As in the check of what is typed, a pattern that cannot be read passes.
    return true;
  }
}

function allowsNull(schema: JsonObject): boolean {
  const isNull = (one: JsonObject): boolean =>
    asStrings([one.type].flat()).includes('null') || one.const === null;
  if (Array.isArray(schema.enum)) return schema.enum.includes(null);
  return (
    schema.nullable === true || [schema, ...asArray(schema.anyOf ?? schema.oneOf)].map(asObject).some(isNull)
  );
}

/**
 * What says "nothing" in a schema's own terms, or undefined if it allows no such value. `plain` is `written` without
 * its references and its "or null".
 */
export function emptyValueOf(plain: JsonObject, written: JsonObject, choices?: unknown[]): unknown {
  const needs = (least: string): boolean => (asNumber(plain[least]) ?? 0) > 0;
  if (plain.type === 'array' && !needs('minItems')) return [];
  if (plain.type === 'object' && !needs('minProperties') && asArray(plain.required).length === 0) return {};
  const takesEmptyText = choices
    ? plain.type !== 'array' && choices.includes('')
    : plain.type === 'string' &&
      !needs('minLength') &&
      !NEVER_EMPTY.test(asString(plain.format) ?? '') &&
      matchesEmpty(asString(plain.pattern) ?? '');
  if (takesEmptyText) return '';
  return allowsNull(written) || allowsNull(plain) ? null : undefined;
}
