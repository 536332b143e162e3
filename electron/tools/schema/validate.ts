import { stringifyJson } from '#shared/json/exact-json';
import type { JsonObject } from '#shared/json/json';
import type { Validator } from './compile';
import { isQuickToCheck } from './cost';

const compiled = new WeakMap<JsonObject, Validator | undefined>();
let compiler: typeof import('./compile') | undefined;

/** Must have settled before `schemaFault` is called. Ajv is a third of main's code, and launch does not need it. */
export async function loadValidator(): Promise<void> {
  compiler ??= await import('./compile');
}

function loadedCompiler(): NonNullable<typeof compiler> {
  if (!compiler) throw new Error('The validator has not been loaded.');
  return compiler;
}

/** What makes a schema invalid under draft 2020-12, if anything does. */
export function schemaFault(schema: JsonObject): string | undefined {
  return loadedCompiler().schemaFault(schema);
}

/**
 * How `value` breaks a server's schema. Undefined when the schema cannot be used, or the check does not finish.
 * Any check that could take long runs in a worker thread.
 */
export async function mismatches(
  schema: JsonObject,
  value: unknown,
  { renamed, signal }: { renamed?: Map<string, string>; signal?: AbortSignal } = {},
): Promise<string[] | undefined> {
  const schemaJson = stringifyJson(schema);
  if (!isQuickToCheck(schemaJson, value)) {
    const { schemaChecks } = await import('./schema-checks');
    const [errors] = await schemaChecks.run([{ schemaJson, value, renamed }], signal);
    return errors;
  }
  await loadValidator();
  if (!compiled.has(schema)) compiled.set(schema, loadedCompiler().compile(schema));
  return compiled.get(schema)?.(value, renamed);
}
