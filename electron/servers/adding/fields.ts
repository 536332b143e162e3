import { Problem } from '#shared/base/failure';
import { isObject, type JsonObject } from '#shared/json/json';
import { INPUT_REFERENCE, type SetupField, type SetupValues, valuesOf } from '#shared/servers/setup';
import { referencesIn } from '../config/variables';

/** The fields that were declared, and a secret one for each other `${input:…}` that has no value yet. */
export function fieldsFor(
  config: JsonObject,
  declared: SetupField[],
  secrets: Map<string, string>,
): SetupField[] {
  const isOpen = (id: string): boolean => !secrets.has(id) && !declared.some((field) => field.id === id);
  const undeclared = referencesIn(config).filter(({ name, isInput }) => isInput && isOpen(name));
  return [
    ...declared.filter(({ id }) => !secrets.has(id)),
    ...undeclared.map(({ name }): SetupField => ({ id: name, label: name, kind: 'secret', required: true })),
  ];
}

/** Writes values in place of their `${input:…}`. With no value, what holds it is left out, and so is the flag before it. */
export function withValues(config: JsonObject, values: Map<string, string[]>): JsonObject {
  const fill = (text: string): string[] => {
    const given = Array.from(text.matchAll(INPUT_REFERENCE), ([, id = '']) => values.get(id));
    if (given.some((list) => list?.length === 0)) return [];
    // A list makes one copy of the text for each of its values.
    const copies = Math.max(1, ...given.map((list) => list?.length ?? 1));
    return Array.from({ length: copies }, (_, copy) =>
      text.replace(
        INPUT_REFERENCE,
        (whole, id: string) => values.get(id)?.[copy] ?? values.get(id)?.[0] ?? whole,
      ),
    );
  };
  const visit = (value: unknown): unknown => {
    if (typeof value === 'string') return fill(value).length > 0 ? fill(value).join(',') : undefined;
    if (Array.isArray(value)) {
      const filled = value.map((item: unknown) => (typeof item === 'string' ? fill(item) : [visit(item)]));
      const takesNext = (index: number): boolean => /^--?(?!y$)[\w-]+$/.test(String(value[index]));
      return filled.flatMap((items, index) =>
        takesNext(index) && filled[index + 1]?.length === 0 ? [] : items,
      );
    }
    if (!isObject(value)) return value;
    const entries = Object.entries(value).map(([key, item]) => [key, visit(item)] as const);
    return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
  };
  return visit(config) as JsonObject;
}

/** A required secret may be left empty: the server then waits, and its card asks. */
export function applyFields(
  config: JsonObject,
  fields: SetupField[],
  typed: SetupValues,
): { config: JsonObject; secrets: Map<string, string> } {
  const written = new Map<string, string[]>();
  const secrets = new Map<string, string>();
  for (const field of fields) {
    const { id, label, kind, required } = field;
    const values = valuesOf(field, typed);
    const [first] = values;
    if (kind === 'secret' && first !== undefined) secrets.set(id, first);
    else if (kind === 'secret' && required) continue;
    else if (first === undefined && required) throw new Problem(`Fill in “${label}”.`);
    else if (kind === 'number' && values.some((value) => !Number.isFinite(Number(value))))
      throw new Problem(`“${label}” must be a number, with a point for any decimals.`);
    else written.set(id, values);
  }
  return { config: withValues(config, written), secrets };
}
