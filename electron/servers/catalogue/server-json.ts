import { z } from 'zod';
import { Problem } from '#shared/base/failure';
import { asObject, type JsonObject } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';

const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const listOf = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z.preprocess((value) => value ?? [], z.array(item).max(LIMITS.formFields));

const variable = z.object({
  description: text.nullish(),
  format: text.nullish(),
  value: text.nullish(),
  default: text.nullish(),
  choices: listOf(text),
  isRequired: z.boolean().nullish(),
  isSecret: z.boolean().nullish(),
  isRepeated: z.boolean().nullish(),
});
const variables = z.record(z.string(), variable).nullish();
const input = variable.extend({ variables });
const named = input.extend({ name: z.string() });
const argument = input.extend({ type: text.nullish(), name: text.nullish(), valueHint: text.nullish() });

const serverPackage = z.object({
  registryType: z.string(),
  registryBaseUrl: text.nullish(),
  identifier: z.string(),
  version: text.nullish(),
  transport: z.object({ type: z.string() }).nullish(),
  runtimeArguments: listOf(argument),
  packageArguments: listOf(argument),
  environmentVariables: listOf(named),
});
const remote = z.object({ type: z.string(), url: z.string(), headers: listOf(named), variables });

const serverJson = z.object({
  name: z.string(),
  title: text.nullish(),
  description: text.nullish(),
  packages: listOf(serverPackage),
  remotes: listOf(remote),
});

export type Input = z.output<typeof variable> & { variables?: z.output<typeof variables> };
export type Argument = z.output<typeof argument>;
export type Package = z.output<typeof serverPackage>;
export type Remote = z.output<typeof remote>;
export type ServerJson = z.output<typeof serverJson>;

/** A registry wraps each one in `server`. */
const unwrap = (json: JsonObject): JsonObject => asObject(json.server ?? json);

export function isServerJson(json: JsonObject): boolean {
  const { name, packages, remotes } = unwrap(json);
  return typeof name === 'string' && (Array.isArray(packages) || Array.isArray(remotes));
}

export function readServerJson(json: JsonObject): ServerJson {
  const { data, error } = serverJson.safeParse(unwrap(json));
  if (data) return data;
  const [issue] = error.issues;
  throw new Problem(
    `That server.json cannot be read at “${issue?.path.join('.') ?? ''}”. ${issue?.message ?? ''}.`,
  );
}
