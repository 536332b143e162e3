import { asArray, asObject, asString, type JsonObject } from '#shared/json/json';
import { jsonText } from '#shared/json/json-depth';
import { isOnlyShown, withoutOnlyShown } from '../../content/audience';
import { unknownFields } from '../../content/result';

export interface ScriptResult {
  text: string;
  content: unknown[];
  structure?: unknown;
}

function textOf(raw: unknown): string | undefined {
  const block = asObject(raw);
  return asString(raw) ?? asString(block.text) ?? asString(asObject(block.resource).text);
}

/** All of a tool's result that Claude could have been given. What a script reads can reach Claude, so the rest is left out. */
export function forScript({ content: given, structuredContent, ...rest }: JsonObject): ScriptResult {
  const content = asArray([given ?? []].flat()).filter((block) => !isOnlyShown(block));
  const structure = withoutOnlyShown(structuredContent ?? unknownFields(rest));
  const texts = content.flatMap((block) => textOf(block) ?? []);
  const text = texts.length === 0 && structure !== undefined ? jsonText(structure) : texts.join('\n');
  return { text, content, structure };
}
