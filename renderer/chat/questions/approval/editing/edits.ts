import { stringifyJson } from '#shared/json/exact-json';
import { isNumeric } from '#shared/json/exact-number';
import { messageOf } from '#shared/base/failure';
import {
  controlIn,
  draftOf,
  type Field,
  type FieldErrors,
  fieldsOf,
  type FormDraft,
} from '#shared/forms/form';
import { isDate, readForm } from '#shared/forms/form-values';
import { isObject, type JsonObject, sameJson } from '#shared/json/json';
import { parseExactJsonc, parseJsonObject } from '#shared/json/jsonc';

/** An edit in progress: what was typed into the form over `base`, or else the whole of the JSON. */
export type Edit = { base?: JsonObject; typed: FormDraft } | { json: string };

/** One value of the arguments, at any depth, with the control that edits it. */
export interface Leaf {
  path: (string | number)[];
  /** Undefined for an argument that the call leaves out. */
  value: unknown;
  field: Field;
}

/** Where the errors of the JSON editor go. No field has this name, since theirs are JSON lists. */
export const WHOLE = 'json';
/** A list or an object that has more values than this is edited as JSON. */
const MOST_LEAVES = 40;

function plainField(value: unknown): Field {
  const common = { name: '', label: '', required: true };
  if (typeof value === 'string') return { ...common, kind: 'text', secret: false };
  if (isNumeric(value)) return { ...common, kind: 'number', integer: false };
  return { ...common, kind: typeof value === 'boolean' ? 'boolean' : 'json' };
}

/** The schema's control, if it can hold the value that is there. */
function fieldFor(value: unknown, declared?: Field): Field {
  if (!declared) return plainField(value);
  const fits =
    value === undefined ||
    (declared.kind === 'choice'
      ? declared.choices.some((choice) => sameJson(choice.value, value))
      : declared.kind === plainField(value).kind);
  return fits ? declared : { ...plainField(value), description: declared.description };
}

function leavesAt(path: Leaf['path'], value: unknown, declared?: Field): Leaf[] {
  const members = Array.isArray(value) ? [...value.entries()] : isObject(value) ? Object.entries(value) : [];
  const inner = members.slice(0, MOST_LEAVES + 1).flatMap(([key, item]) => leavesAt([...path, key], item));
  if (inner.length > 0 && inner.length <= MOST_LEAVES) return inner;
  const label = path.map((step) => (typeof step === 'number' ? step + 1 : step)).join(' › ');
  return [{ path, value, field: { ...fieldFor(value, declared), name: stringifyJson(path), label } }];
}

/** The call's own values, and then the arguments that it could also have given. */
export function leavesOf(args: JsonObject, schema: JsonObject): Leaf[] {
  const declared = new Map(fieldsOf(schema).map((field) => [field.name, field]));
  return [...new Set([...Object.keys(args), ...declared.keys()])].flatMap((name) =>
    leavesAt([name], Object.hasOwn(args, name) ? args[name] : undefined, declared.get(name)),
  );
}

export function controlOf({ field, value }: Leaf, typed: FormDraft): FormDraft[string] | undefined {
  const untouched =
    value === null ? 'null' : controlIn(draftOf([field], { [field.name]: value }), field.name);
  return controlIn(typed, field.name) ?? untouched;
}

/** An undefined `value` takes the member out. */
function withValue(within: unknown, [step, ...deeper]: Leaf['path'], value: unknown): unknown {
  if (step === undefined) return value;
  if (Array.isArray(within))
    return within.map((item: unknown, index) => (index === step ? withValue(item, deeper, value) : item));
  const object = within as JsonObject;
  const changed = Object.entries({ ...object, [step]: withValue(object[step], deeper, value) });
  return Object.fromEntries(changed.filter(([, item]) => item !== undefined));
}

function readLeaf({ field, value }: Leaf, control: FormDraft[string]): { value?: unknown; error?: string } {
  if (field.kind === 'text' && !isDate(field) && typeof control === 'string') {
    // A text box turns Windows line ends into plain ones.
    const hadWindowsLines = typeof value === 'string' && value.includes('\r\n') && !/(?<!\r)\n/.test(value);
    if (control === '' && value === undefined) return {};
    return { value: hadWindowsLines ? control.replace(/\r?\n/g, '\r\n') : control };
  }
  // No default is filled in here, so an argument that the call left out has had none deleted.
  const { values, errors } = readForm([value === undefined ? { ...field, empty: undefined } : field], {
    [field.name]: control,
  });
  return { value: values[field.name], error: errors[field.name] };
}

/** The arguments as edited. A value that was not touched stays exactly as it was. */
export function readEdit(
  edit: Edit,
  original: JsonObject,
  schema: JsonObject,
): { args: JsonObject } | { errors: FieldErrors } {
  if ('json' in edit) {
    try {
      return { args: parseJsonObject(edit.json, parseExactJsonc) };
    } catch (error) {
      return { errors: { [WHOLE]: `Check the JSON: ${messageOf(error)}` } };
    }
  }
  let args = edit.base ?? original;
  const errors: FieldErrors = {};
  for (const leaf of leavesOf(args, schema)) {
    const control = controlIn(edit.typed, leaf.field.name);
    if (control === undefined) continue;
    const { value, error } = readLeaf(leaf, control);
    if (error) errors[leaf.field.name] = error;
    else args = withValue(args, leaf.path, value) as JsonObject;
  }
  return Object.keys(errors).length > 0 ? { errors } : { args };
}

/** Writes invisible characters as JSON escapes, so that they can be seen and deleted in the editor. */
export function editableJson(value: unknown): string {
  const escape = (character: string): string =>
    character.replace(/[^]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return stringifyJson(value, 2).replace(/(?![ \n])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu, escape);
}
