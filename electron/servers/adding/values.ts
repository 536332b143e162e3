// An entry's values one by one, so that the person can change any of them in the review.
import { isObject, type JsonObject } from '#shared/json/json';
import type { EditableValue } from '#shared/servers/servers';
import { plainKey } from '../config/server-config';

/** The review has other controls for these, or does not show them. */
const NOT_A_VALUE = /^((saved)?sandbox|type|description|(dis|en)abled|autoapprove|alwaysallow)$/;
const LABELS = new Map(Object.entries({ command: 'Command', url: 'Address', cwd: 'Working folder' }));

type Path = (string | number)[];

function labelOf(path: Path): string {
  const [first = '', second] = path;
  if (second === undefined) return LABELS.get(String(first)) ?? String(first);
  if (typeof second === 'string') return path.slice(1).join(' ');
  return `${first === 'args' ? 'Argument' : first} ${second + 1}`;
}

/** `change` gives undefined to leave a value out. */
function mapValues(config: JsonObject, change: (value: unknown, path: Path) => unknown): JsonObject {
  const visit = (value: unknown, path: Path): unknown => {
    if (value === null || (path.length === 1 && NOT_A_VALUE.test(plainKey(String(path[0]))))) return value;
    if (Array.isArray(value))
      return value.map((item, index) => visit(item, [...path, index])).filter((item) => item !== undefined);
    if (!isObject(value)) return change(value, path);
    const entries = Object.entries(value).map(([key, item]) => [key, visit(item, [...path, key])] as const);
    return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
  };
  return visit(config, []) as JsonObject;
}

export function valuesIn(config: JsonObject): EditableValue[] {
  const values: EditableValue[] = [];
  mapValues(config, (value, path) =>
    values.push({ id: JSON.stringify(path), label: labelOf(path), text: String(value) }),
  );
  return values;
}

/** A value that has been emptied is left out. */
export const withEdits = (config: JsonObject, edits: Record<string, string>): JsonObject =>
  mapValues(config, (value, path) => {
    const edited = edits[JSON.stringify(path)];
    return edited === undefined || edited === String(value) ? value : edited.trim() || undefined;
  });
