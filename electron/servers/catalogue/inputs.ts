import { Problem } from '#shared/base/failure';
import { LIMITS } from '#shared/base/limits';
import type { SetupField } from '#shared/servers/setup';
import { isSecretName } from '../config/variables';
import type { Argument, Input } from './server-json';

/** In mcp.json, `${NAME}` reads the person's environment, which a stranger's entry must not get to do. */
export function literal(text: string): string {
  const [reference] = /\$\{[^}]{0,60}\}?/.exec(text) ?? [];
  if (reference) throw new Problem(`That server.json has “${reference}” where a value belongs.`);
  return text;
}

function kindOf(label: string, { isSecret, format }: Input): SetupField['kind'] {
  if (isSecret ?? ((format ?? 'string') === 'string' && isSecretName(label))) return 'secret';
  if (format === 'filepath') return /dir|folder|root/i.test(label) ? 'folder' : 'file';
  return format === 'number' || format === 'boolean' ? format : 'text';
}

/** Turns a server.json's inputs into text for a config, and collects a field for each that the person fills in. */
export class Inputs {
  readonly fields: SetupField[] = [];

  text(label: string, input: Input): string {
    const { value, variables, isRequired } = input;
    if (typeof value !== 'string') return this.#ask(label, input);
    const filled = new Map<string, string>();
    return literal(value).replace(/\{([^{}]+)\}/g, (whole, name: string) => {
      const declared = variables && Object.hasOwn(variables, name) ? variables[name] : undefined;
      // Authors often write "Bearer {key}" without declaring the variable.
      const variable = declared ?? (input.isSecret ? { ...input, value: null, variables: null } : undefined);
      if (!variable) return whole;
      const text =
        filled.get(name) ?? this.text(name, { ...variable, isRequired: variable.isRequired ?? isRequired });
      filled.set(name, text);
      return text;
    });
  }

  pairs(inputs: (Input & { name: string })[]): Record<string, string> | undefined {
    if (inputs.length === 0) return undefined;
    return Object.fromEntries(inputs.map((input) => [literal(input.name), this.text(input.name, input)]));
  }

  words(argument: Argument): string[] {
    const { type, name, valueHint, value, format, isRepeated, isRequired } = argument;
    if (type !== 'named' || !name) return [this.text(valueHint ?? name ?? 'Argument', argument)];
    const flag = literal(name.startsWith('-') ? name : `--${name}`);
    if (format === 'boolean' && !argument.variables) {
      if (typeof value === 'string') return value === 'false' ? [] : [flag];
      const preset = argument.default === 'true' ? flag : null;
      return [this.#ask(flag, { ...argument, format: null, choices: [flag], default: preset })];
    }
    const takesValue = value ?? argument.default ?? valueHint ?? format ?? argument.isSecret ?? isRequired;
    if ((takesValue ?? argument.description ?? argument.choices[0]) === undefined) return [flag];
    const text = this.text(flag, argument);
    return isRepeated ? [`${flag}=${text}`] : [flag, text];
  }

  #ask(label: string, input: Input): string {
    if (this.fields.length >= LIMITS.formFields)
      throw new Problem(`That server.json has more than ${LIMITS.formFields} settings, which is the limit.`);
    const stem = label.replace(/^-+/, '').replace(/[^\w.-]/g, '_') || 'value';
    let id = stem;
    for (let number = 2; this.fields.some((field) => field.id === id); number++) id = `${stem}-${number}`;
    this.fields.push({
      id,
      label,
      description: input.description ?? undefined,
      kind: kindOf(label, input),
      required: input.isRequired ?? false,
      multiple: input.isRepeated ?? undefined,
      choices: input.choices.length > 0 ? input.choices.map(literal) : undefined,
      default: input.default ? [literal(input.default)] : undefined,
    });
    return `\${input:${id}}`;
  }
}
