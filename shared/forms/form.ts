import { stringifyJson } from '../json/exact-json';
import { type ExactNumber, isNumeric } from '../json/exact-number';
import {
  asArray,
  asNumber,
  asObject,
  asString,
  asStrings,
  canonicalJson,
  isObject,
  type JsonObject,
} from '../json/json';
import { emptyValueOf } from './empty-value';

export interface Choice {
  value: unknown;
  label: string;
}

interface Labelled {
  name: string;
  label: string;
  description?: string;
  required: boolean;
  default?: unknown;
  /** What is sent once its default has been deleted, since leaving it out would bring the default back. */
  empty?: unknown;
}

interface Bounds<Limit = number> {
  min?: Limit;
  max?: Limit;
}

export type Field = Labelled &
  (
    | ({ kind: 'text'; format?: string; pattern?: string; secret: boolean } & Bounds)
    | ({ kind: 'number'; integer: boolean } & Bounds<number | ExactNumber>)
    | { kind: 'boolean' }
    | { kind: 'choice'; choices: Choice[] }
    | ({ kind: 'choices'; choices: Choice[] } & Bounds)
    | { kind: 'json' }
  );

/** What is in each control: text as typed, a tick, or the positions of the chosen options. */
export type FormDraft = Record<string, string | boolean | number[]>;
/** In a draft, a date control that holds an impossible or partial date. The control does not say which. */
export const BAD_DATE = 'not a date';
export type FieldErrors = Record<string, string>;

const SECRET =
  /\b(pass ?(word|wd|phrase|code)|pwd|secret|token|(api|access|private) ?key|credentials?|pin|otp|cvv|cvc|card ?number)/;
/** A label names what its last word does, so "Token limit" is no token. These can follow without changing that. */
const ENDING = /( (key|code|number|value|confirm\w*|again))?( (for|of|from|on)\b| *([^\w ]|$))/;
const NAMES_A_SECRET = new RegExp(SECRET.source + ENDING.source);

function looksSecret(name: string, schema: JsonObject): boolean {
  const title = asString(schema.title);
  const labels = [title ? name : name.replace(/pass$/i, '$&word'), title ?? ''].map((label) =>
    label
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .replace(/[_\d-]/g, ' ')
      .toLowerCase(),
  );
  return (
    schema.format === 'password' ||
    schema.writeOnly === true ||
    labels.some((label) => NAMES_A_SECRET.test(label))
  );
}

function labelOf(value: unknown): string {
  return asString(value) ?? stringifyJson(value);
}

function choicesOf(schema: JsonObject): Choice[] | undefined {
  if (Array.isArray(schema.enum)) {
    const names = asArray(schema.enumNames);
    return asArray(schema.enum)
      .map((value, index) => ({ value, label: labelOf(names[index] ?? value) }))
      .filter(({ value }) => value !== null);
  }
  const options = asArray(schema.oneOf ?? schema.anyOf).map(asObject);
  if (options.length === 0 || !options.every((option) => 'const' in option)) return undefined;
  return options.map((option) => ({ value: option.const, label: labelOf(option.title ?? option.const) }));
}

/** Sees through the local references and "or null" unions that schema generators write. */
function unwrap(schema: JsonObject, root: JsonObject): JsonObject {
  const options = asArray(schema.anyOf ?? schema.oneOf).filter((option) => asObject(option).type !== 'null');
  const { anyOf, oneOf, ...rest } = schema;
  const [only] = options;
  const plain = options.length === 1 && isObject(only) && !('const' in only) ? { ...only, ...rest } : schema;
  const [, folder = '', name = ''] = /^#\/(\$defs|definitions)\/(.+)$/.exec(asString(plain.$ref) ?? '') ?? [];
  const resolved = { ...asObject(asObject(root[folder])[name]), ...plain };
  const types = asStrings(resolved.type).filter((type) => type !== 'null');
  return types.length === 1 ? { ...resolved, type: types[0] } : resolved;
}

function toField(name: string, written: JsonObject, root: JsonObject): Field {
  const schema = unwrap(written, root);
  const choices = choicesOf(schema.type === 'array' ? unwrap(asObject(schema.items), root) : schema);
  const required = asStrings(root.required).includes(name);
  const canBeEmptied = !required && schema.default != null && schema.type !== 'boolean';
  const labelled: Labelled = {
    name,
    label: asString(schema.title) || name,
    description: asString(schema.description),
    required,
    default: schema.default ?? undefined,
    empty: canBeEmptied
      ? emptyValueOf(
          schema,
          written,
          choices?.map(({ value }) => value),
        )
      : undefined,
  };
  const bounds = (min: string, max: string): Bounds => ({
    min: asNumber(schema[min]),
    max: asNumber(schema[max]),
  });
  if (choices && schema.type === 'array') {
    return { ...labelled, kind: 'choices', choices, ...bounds('minItems', 'maxItems') };
  }
  if (choices) return { ...labelled, kind: 'choice', choices };
  switch (schema.type) {
    case 'boolean':
      return { ...labelled, kind: 'boolean' };
    case 'number':
    case 'integer':
      return {
        ...labelled,
        kind: 'number',
        integer: schema.type === 'integer',
        min: isNumeric(schema.minimum) ? schema.minimum : undefined,
        max: isNumeric(schema.maximum) ? schema.maximum : undefined,
      };
    case 'string':
      return {
        ...labelled,
        kind: 'text',
        format: asString(schema.format),
        pattern: asString(schema.pattern),
        secret: looksSecret(name, schema),
        ...bounds('minLength', 'maxLength'),
      };
    default:
      return { ...labelled, kind: 'json' };
  }
}

/** One field for each property. What has no plain control is typed as JSON. */
export function fieldsOf(schema: JsonObject): Field[] {
  return Object.entries(asObject(schema.properties)).map(([name, property]) =>
    toField(name, asObject(property), schema),
  );
}

function controlValue(field: Field, value: unknown): FormDraft[string] {
  if (value === null) return field.kind === 'choice' || field.kind === 'choices' ? [] : '';
  switch (field.kind) {
    case 'boolean':
      return value === true;
    case 'choice':
    case 'choices': {
      const chosen = field.kind === 'choice' ? [value] : asArray(value);
      const wanted = new Set(chosen.map((one) => canonicalJson(one)));
      return field.choices.flatMap((choice, index) =>
        wanted.has(canonicalJson(choice.value)) ? [index] : [],
      );
    }
    case 'json':
      return stringifyJson(value, 2);
    default:
      return labelOf(value);
  }
}

/** The controls as they look when they hold `values`. */
export function draftOf(fields: Field[], values: JsonObject): FormDraft {
  const given = fields.filter(
    ({ name, empty }) =>
      Object.hasOwn(values, name) && (values[name] === null ? empty : values[name]) !== undefined,
  );
  return Object.fromEntries(given.map((field) => [field.name, controlValue(field, values[field.name])]));
}

export function defaultDraft(fields: Field[]): FormDraft {
  return draftOf(fields, Object.fromEntries(fields.map((field) => [field.name, field.default])));
}

export function controlIn(draft: FormDraft, name: string): FormDraft[string] | undefined {
  return Object.hasOwn(draft, name) ? draft[name] : undefined;
}

export function textField(field: Pick<Field, 'name' | 'label' | 'description' | 'required'>): Field {
  return { ...field, kind: 'text', secret: false };
}
