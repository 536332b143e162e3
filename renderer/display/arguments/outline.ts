import { compareLines, comparingDeadline } from '#shared/text/difference';
import { stringifyJson } from '#shared/json/exact-json';
import { asString, isObject, type JsonObject } from '#shared/json/json';
import type { FileOnDisk } from '#shared/chat/questions';
import { type Row, rowsOf } from '../difference/rows';
import { languageIn, languageOf, pairsIn } from './names';

/** One argument, or one old and new pair of them, as it is shown. */
export type Item = { name: string } & (
  | { kind: 'short' | 'long'; text: string; language?: string }
  | { kind: 'change'; rows: Row[] }
  | { kind: 'group'; items: Item[] }
);

const SHORT_CHARS = 200;
const SURROUNDING_LINES = 2;

/** Text shows as it is, in quotes only where it could be taken for something else. */
function display(value: unknown): string {
  if (typeof value !== 'string') return stringifyJson(value);
  return /^(|true|false|null|-?[\d.]+)$|^[\s"[{]|[ \t]$/.test(value) ? `"${value}"` : value;
}

function bulkOf(item: Item): number {
  if (item.kind === 'group') return item.items.reduce((sum, inner) => sum + bulkOf(inner), item.items.length);
  if (item.kind === 'change') return item.rows.length * SHORT_CHARS;
  return item.kind === 'long' ? item.text.length : 0;
}

/** An old and a new text with the lines round them, if the old one stands in the file exactly once. */
function inPlace(before: string, after: string, file?: FileOnDisk): [string, string] {
  const [head, tail, more] = file?.state === 'text' && before !== '' ? file.text.split(before, 3) : [];
  if (head === undefined || tail === undefined || more !== undefined) return [before, after];
  const above = head
    .split('\n')
    .slice(-SURROUNDING_LINES - 1)
    .join('\n');
  const below = tail.split('\n', SURROUNDING_LINES + 1).join('\n');
  return [above + before + below, above + after + below];
}

/** Every argument of a call, with the text that it would write set against `file`. */
export function outline(args: JsonObject, file?: FileOnDisk): Item[] {
  const deadline = comparingDeadline();
  const change = (name: string, before: unknown, after: unknown): Item => ({
    name,
    kind: 'change',
    rows: rowsOf(compareLines(asString(before) ?? '', asString(after) ?? '', deadline), deadline),
  });

  const itemOf = (name: string, value: unknown, language?: string): Item => {
    if (isObject(value) && Object.keys(value).length > 0)
      return { name, kind: 'group', items: itemsOf(value, language) };
    if (Array.isArray(value) && value.length > 0)
      return { name, kind: 'group', items: value.map((inner, at) => itemOf(`${at + 1}`, inner, language)) };
    if (typeof value !== 'string') return { name, kind: 'short', text: display(value) };
    const own = languageOf(name, value);
    return value.length > SHORT_CHARS || value.includes('\n')
      ? { name, kind: 'long', text: value, language: own ?? language }
      : { name, kind: 'short', text: display(value), language: own };
  };

  const itemsOf = (values: JsonObject, outerLanguage?: string): Item[] => {
    const language = languageIn(values) ?? outerLanguage;
    const pairs = pairsIn(values);
    const newNames = new Set(pairs.values());
    const items = Object.entries(values).flatMap(([name, value]): Item[] => {
      const newName = pairs.get(name);
      if (newName !== undefined)
        return [
          change(
            `${name} → ${newName}`,
            ...inPlace(asString(value) ?? '', asString(values[newName]) ?? '', file),
          ),
        ];
      if (newNames.has(name)) return [];
      if (values === args && file?.state === 'text' && file.argument === name)
        return [change(`on disk → ${name}`, file.text, value)];
      return [itemOf(name, value, language)];
    });
    // Long values go last, so that they cannot push a path or a recipient out of sight.
    return items
      .map((item) => ({ item, bulk: bulkOf(item) }))
      .sort((a, b) => a.bulk - b.bulk)
      .map(({ item }) => item);
  };

  return itemsOf(args);
}
