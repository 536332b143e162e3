import { stringifyJson } from './exact-json';
import { isNested } from './exact-number';

/** Electron's bridge drops a message at about twice this depth, and deeper still the call stack overflows. */
const SAFE_DEPTH = 250;

export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (!isNested(value)) return false;
  return levels === 0 || Object.values(value).some((item) => nestsDeeperThan(item, levels - 1));
}

/** `JSON.stringify` without recursion. What is left to write is on a stack: punctuation, or a value. */
function flatJson(root: unknown): string {
  const left: (string | { value: unknown })[] = [{ value: root }];
  let json = '';
  for (let next = left.pop(); next !== undefined; next = left.pop()) {
    if (typeof next === 'string') json += next;
    else if (!isNested(next.value)) json += stringifyJson(next.value ?? null);
    else {
      const isList = Array.isArray(next.value);
      const items = Object.entries(next.value).flatMap(([key, value]: [string, unknown], index) => [
        (index > 0 ? ',' : '') + (isList ? '' : `${JSON.stringify(key)}:`),
        { value },
      ]);
      json += isList ? '[' : '{';
      left.push(isList ? ']' : '}');
      for (const item of items.reverse()) left.push(item);
    }
  }
  return json;
}

/** JSON for a stranger's value, of any depth. A very deep one is not indented. */
export function jsonText(value: unknown, indent?: number): string {
  return nestsDeeperThan(value, SAFE_DEPTH) ? flatJson(value) : stringifyJson(value ?? null, indent);
}

/** The value, with whatever lies too deep to handle replaced by its JSON text. */
export function withinSafeDepth<Value>(value: Value): Value {
  const cut = (item: unknown, levels: number): unknown => {
    if (!isNested(item)) return item;
    if (levels === 0) return flatJson(item);
    return Array.isArray(item)
      ? item.map((inner) => cut(inner, levels - 1))
      : Object.fromEntries(Object.entries(item).map(([key, inner]) => [key, cut(inner, levels - 1)]));
  };
  return nestsDeeperThan(value, SAFE_DEPTH) ? (cut(value, SAFE_DEPTH) as Value) : value;
}
