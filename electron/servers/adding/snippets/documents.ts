import { messageOf, Problem } from '#shared/base/failure';
import { asObject, type JsonObject } from '#shared/json/json';
import { parseJsonObject } from '#shared/json/jsonc';
import type { Found } from '../found';
import { serversIn } from './dialects';

/** The format, judged by the first line that is not a comment. Undefined for shell lines and addresses. */
export function formatOf(text: string): 'JSON' | 'TOML' | 'YAML' | undefined {
  const start = text.replace(/^(\s*(\/\/.*|#.*|\/\*[^]*?\*\/|\.\.\.|---))*/, '').trimStart();
  if (/^(\{|["“][^"”\n]*["”]\s*:)/.test(start)) return 'JSON';
  if (/^(\[\[?[\w."' -]+\]\]?[ \t]*(#|$)|[\w.-]+ += )/m.exec(start)?.index === 0) return 'TOML';
  return /^(- +)?[\w.-]+:(\s|$)/.test(start) ? 'YAML' : undefined;
}

/** A snippet may have been cut out of a file: without its outer braces, or with too few or too many at the end. */
export function fromJson(snippet: string, read = serversIn): Found[] {
  const text = snippet.replace(/^[ \t]*(#.*|(\.\.\.|…),?[ \t]*)$/gm, '').trim();
  const isBare = text.replace(/^(\s*\/\/.*)*\s*/, '').startsWith('"');
  const whole = isBare ? `{${text}\n}` : text.replace(/,$/, '');
  const attempts = [whole, `${whole}\n}`, `${whole}\n}}`, `{${text}`, `{${text}`.replace(/\}$/, '')];
  const errors: unknown[] = [];
  for (const attempt of attempts) {
    try {
      return read(parseJsonObject(attempt));
    } catch (error) {
      errors.push(error);
    }
  }
  throw new Problem(`That JSON cannot be read: ${messageOf(errors[0])}`);
}

export async function parseDocument(text: string, format: 'TOML' | 'YAML'): Promise<JsonObject> {
  const { parse: parseToml } = format === 'TOML' ? await import('smol-toml') : {};
  try {
    // YAML's numbers stay text, so that an id such as 007 keeps its digits.
    const value: unknown = parseToml
      ? parseToml(text)
      : (await import('yaml')).parse(text, {
          schema: 'failsafe',
          customTags: ['null', 'bool'],
          logLevel: 'error',
        });
    return Array.isArray(value) ? { mcpServers: value } : asObject(value);
  } catch (error) {
    // The rest of the message quotes the text, which may hold a secret.
    const [reason = ''] = messageOf(error).split(/:?\n/);
    const line = error instanceof Error && 'line' in error ? `line ${String(error.line)}: ` : '';
    throw new Problem(`That ${format} cannot be read: ${line}${reason}.`);
  }
}
