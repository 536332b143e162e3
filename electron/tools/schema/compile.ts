import { Ajv2020, type ErrorObject } from 'ajv/dist/2020.js';
import { stringifyJson } from '#shared/json/exact-json';
import { holdsExact, rounded } from '#shared/json/exact-number';
import { asObject, type JsonObject } from '#shared/json/json';
import { schemaPattern } from '../../base/schema-pattern';
import { modernise } from './modernise';

/** Lists how a value breaks a schema. `renamed` gives the names by which to report its top-level properties. */
export type Validator = (value: unknown, renamed?: Map<string, string>) => string[];

const MOST_ERRORS = 8;
const regExp = Object.assign((pattern: string) => schemaPattern(pattern), { code: 'new RegExp' });
// Formats are annotations in draft 2020-12, and servers accept more than theirs say.
const OPTIONS = {
  strict: false,
  validateFormats: false,
  logger: false,
  ownProperties: true,
  code: { regExp },
} as const;

let metaValidator: Ajv2020 | undefined;

type Rename = (name: string) => string;

/** Ajv sees exact numbers rounded, so two long ids may look alike to these. */
const NEED_EVERY_DIGIT = new Set([
  'uniqueItems',
  'exclusiveMinimum',
  'exclusiveMaximum',
  'multipleOf',
  'not',
]);

const stepsOf = (instancePath: string): string[] =>
  instancePath
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));

/** Such a check proves nothing, and the server has the last word. */
function mayBeRounding({ keyword, instancePath, params }: ErrorObject, value: unknown): boolean {
  const matchesSeveral = keyword === 'oneOf' && Array.isArray(params.passingSchemas);
  if (!matchesSeveral && !NEED_EVERY_DIGIT.has(keyword)) return false;
  return holdsExact(stepsOf(instancePath).reduce((parent, step) => (parent as JsonObject)[step], value));
}

function describe({ instancePath, message = 'is not valid', params }: ErrorObject, rename: Rename): string {
  const [first, ...rest] = stepsOf(instancePath);
  const { missingProperty, additionalProperty, allowedValues, allowedValue } = asObject(params);
  if (typeof missingProperty === 'string' && first === undefined)
    return `${rename(missingProperty)} is required`;
  const detail = additionalProperty ?? allowedValues ?? allowedValue;
  const where = first === undefined ? 'the value' : [rename(first), ...rest].join('.');
  return `${where} ${message}${detail === undefined ? '' : `: ${stringifyJson(detail)}`}`;
}

function summarise(errors: ErrorObject[] | null | undefined, rename: Rename): string[] {
  return [...new Set(errors?.slice(0, MOST_ERRORS).map((error) => describe(error, rename)))];
}

/** What makes a schema invalid under draft 2020-12, if anything does. */
export function schemaFault(schema: JsonObject): string | undefined {
  metaValidator ??= new Ajv2020(OPTIONS);
  return metaValidator.validateSchema(rounded(schema)) === true
    ? undefined
    : summarise(metaValidator.errors, String)[0];
}

/** Undefined when the schema cannot be used. */
export function compile(schema: JsonObject): Validator | undefined {
  // An Ajv of its own, so that one schema's ids and cache never meet another's.
  const ajv = new Ajv2020({
    ...OPTIONS,
    allErrors: true,
    meta: false,
    validateSchema: false,
    inlineRefs: false,
  });
  try {
    const validate = ajv.compile({ ...rounded(modernise(schema)), $async: false });
    // Ajv would list the allowed values rounded, and Claude would copy them.
    const hidesValues = holdsExact(schema);
    return (value, renamed) => {
      if (validate(rounded(value)) || validate.errors?.some((error) => mayBeRounding(error, value)))
        return [];
      const errors = validate.errors?.map((error) =>
        hidesValues && ['enum', 'const'].includes(error.keyword) ? { ...error, params: {} } : error,
      );
      return summarise(errors, (name) => renamed?.get(name) ?? name);
    };
  } catch {
    return undefined;
  }
}
