import { isObject, type JsonObject } from '#shared/json/json';
import { isSecretName } from '../config/variables';

/** What a README puts where the reader's own secret belongs. */
const PLACEHOLDER = /^$|^[<[{].*[>\]}]$|your[-_ ]|[-_ ]here$|^x{3,}$|\.\.\.|…/i;
/** A path, a switch or a sentence is shown for review like any other setting. */
const NOT_A_SECRET = /^[/~.-]|^[A-Z]:\\|^(true|false|\d{1,4})$|\s/;

/** A config with `${input:name}` in place of each secret, and the secrets by those names. A placeholder has no value. */
export function extractSecrets(config: JsonObject): { config: JsonObject; secrets: Map<string, string> } {
  const secrets = new Map<string, string>();
  const used = new Set<string>();
  const hide = (name: string, value: string): string => {
    if (value.includes('${') || (!PLACEHOLDER.test(value) && NOT_A_SECRET.test(value))) return value;
    const stem = name.replace(/^-+|[^\w.-]/g, '');
    const id = used.has(stem) ? `${stem}-${used.size + 1}` : stem;
    used.add(id);
    if (!PLACEHOLDER.test(value)) secrets.set(id, value);
    return `\${input:${id}}`;
  };
  const visitText = (text: string, name = ''): string => {
    const [, scheme = '', value = ''] = /^((?:Bearer|Basic|Token) )?([^]*)$/i.exec(text) ?? [];
    if (isSecretName(name) && !value.includes('://')) return scheme + hide(name, value);
    const [, label = '', inner = '', rest = ''] = /^(([\w.-]+)(?:=|: ?))(?!\/\/)([^]*)$/.exec(text) ?? [];
    if (isSecretName(inner)) return label + visitText(rest, inner);
    return text
      .replace(/(?<=:\/\/[^/:@\s]*:)[^/@\s]+(?=@)/, (password) => hide('password', password))
      .replace(/(?<=[?&]([\w-]+)=)[^&#\s]+/g, (found, key: string) =>
        isSecretName(key) ? hide(key, found) : found,
      );
  };
  const visit = (value: unknown, name?: string): unknown => {
    if (typeof value === 'string') return visitText(value, name);
    if (Array.isArray(value))
      return value.map((item, index) => visit(item, /^--[\w-]+$/.exec(String(value[index - 1]))?.[0]));
    return isObject(value)
      ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, visit(item, key)]))
      : value;
  };
  return { config: visit(config) as JsonObject, secrets };
}
