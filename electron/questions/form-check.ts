import { isNumeric } from '#shared/json/exact-number';
import { draftOf, type Field, type FormDraft } from '#shared/forms/form';
import { readForm } from '#shared/forms/form-values';
import { asArray, type JsonObject } from '#shared/json/json';

/** Reads a form, patterns included. A pattern that cannot be checked passes, and the server has the last word. */
export async function checkForm(
  fields: Field[],
  draft: FormDraft,
  signal: AbortSignal,
): Promise<ReturnType<typeof readForm>> {
  const { values, errors } = readForm(fields, draft);
  const patterned = fields.flatMap((field) => {
    const text = values[field.name];
    return field.kind === 'text' && field.pattern && typeof text === 'string'
      ? [{ name: field.name, pattern: field.pattern, text }]
      : [];
  });
  if (patterned.length === 0) return { values, errors };

  const { patternChecks } = await import('../base/workers/patterns');
  const matches = await patternChecks.run(patterned, signal);
  const mismatched = patterned
    .filter((_, index) => matches[index] === false)
    .map(({ name, pattern }) => [name, `This must match the pattern ${pattern}`] as const);
  return { values, errors: { ...errors, ...Object.fromEntries(mismatched) } };
}

/** Checks a hook's content as if it had been typed, and returns either the values or what is wrong. */
export async function checkContent(
  fields: Field[],
  content: JsonObject,
  signal: AbortSignal,
): Promise<JsonObject | string> {
  const { values, errors } = await checkForm(fields, draftOf(fields, content), signal);
  const wrongKind = fields.find(({ name, kind }) => {
    const given = Object.hasOwn(content, name) ? content[name] : undefined;
    if (given == null) return false;
    if (kind === 'choices') return !Array.isArray(given) || asArray(values[name]).length !== given.length;
    if (kind === 'number' && isNumeric(given)) return false;
    return given !== '' && kind !== 'json' && !(name in errors) && typeof values[name] !== typeof given;
  });
  if (wrongKind) return `“${wrongKind.name}” is not a value that the form allows.`;
  const [error] = Object.entries(errors);
  return error ? `“${error[0]}”: ${error[1]}` : values;
}
