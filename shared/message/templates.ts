import { parseTemplate } from 'url-template';
import type { JsonObject } from '../json/json';

export interface TemplateVariable {
  name: string;
  /** The URI makes no sense without it. Query and fragment variables can be left out. */
  required: boolean;
  isList: boolean;
}

export function templateVariables(template: string): TemplateVariable[] {
  const variables = [...template.matchAll(/\{([+#./;?&]?)([^{}]+)\}/g)].flatMap(
    ([, operator = '', names = '']) =>
      names.split(',').map((spec) => ({
        name: spec.replace(/\*$|:\d+$/, ''),
        required: operator === '' || operator === '+',
        isList: spec.endsWith('*'),
      })),
  );
  return variables.filter(({ name }, index) => variables.findIndex((other) => other.name === name) === index);
}

/** RFC 6570. An empty value counts as undefined, and a list is typed with commas. */
export function expandTemplate(template: string, typed: JsonObject): string {
  const values = templateVariables(template).flatMap(({ name, isList }) => {
    const value = typed[name];
    if (typeof value !== 'string' || value.trim() === '') return [];
    const text = value.trim().toWellFormed();
    return [[name, isList ? text.split(/\s*,\s*/) : text] as const];
  });
  return parseTemplate(template).expand(Object.fromEntries(values));
}
