import { isNested } from '#shared/json/exact-number';
import { truncate } from '#shared/text/format';
import {
  asObject,
  asString,
  canonicalJson,
  isObject,
  type JsonObject,
  sameJson,
  tryParseJson,
} from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import { isOnlyShown } from './audience';

/** A shorter text costs little more than a pointer to it, and reads better in its place. */
const LONG_CHARS = 200;
const QUOTED_CHARS = 40;
/** A longer list is a table, which may be queried, so its cells stay whole. */
const MOST_ITEMS = 50;
/** How many characters may be searched in all. After that, only whole copies are found. */
const MOST_SEARCHED = 50_000_000;

/** Servers write their structure out as text for older clients: all of it, one field, or a block for each item. */
export function withoutJsonCopies(blocks: unknown[], structure: unknown): unknown[] {
  const fields = isObject(structure) ? Object.values(structure) : [structure];
  let whole: string | undefined;
  let parts: Set<string> | undefined;
  return blocks.filter((block) => {
    const { type, text } = typeof block === 'string' ? { type: 'text', text: block } : asObject(block);
    const parsed = type === 'text' && typeof text === 'string' ? tryParseJson(text) : undefined;
    if (parsed == null) return true;
    const json = canonicalJson(parsed);
    // A lone value counts only letter for letter, since the text 1.10 may be a version.
    if (!isNested(parsed)) return !(json === text && fields.length === 1 && sameJson(parsed, fields[0]));
    if (json === (whole ??= canonicalJson(structure))) return false;
    parts ??= new Set([...fields, ...fields.flat()].filter(isNested).map((part) => canonicalJson(part)));
    return !parts.has(json);
  });
}

/** Finds what a result's structured content repeats of its content blocks. */
export class Repeats {
  /** Each block's text or base64, and the block's fields. */
  readonly #blocks = new Map<string, JsonObject>();
  #searched = 0;

  constructor(blocks: unknown[]) {
    for (const block of blocks) {
      const own = typeof block === 'string' ? { text: block } : asObject(block);
      const fields = { ...asObject(own.resource), ...own };
      const payload = asString(fields.text ?? fields.data ?? fields.blob ?? fields.uri);
      if (payload !== undefined) this.#blocks.set(payload, fields);
    }
  }

  /** Whether it only wraps the blocks, as `{"result": text}` and `{"content": blocks}` do. */
  isAll(structure: unknown): boolean {
    const fields = isObject(structure) ? Object.values(structure) : [];
    const [inner] = fields.length === 1 ? fields : [structure];
    const items = [inner].flat();
    return items.length > 0 && items.every((item) => this.#isCopy(item));
  }

  /** The structure, with a pointer in the place of each long repeat. */
  shorten(value: unknown, levels: number = LIMITS.valueDepth): unknown {
    if (typeof value === 'string') return this.#shortenText(value);
    if (!isNested(value) || levels === 0 || (Array.isArray(value) && value.length > MOST_ITEMS)) return value;
    return Array.isArray(value)
      ? value.map((item) => this.shorten(item, levels - 1))
      : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.shorten(item, levels - 1)]));
  }

  #isCopy(value: unknown): boolean {
    if (typeof value === 'string') return this.#blocks.has(value) || this.#holderOf(value) !== undefined;
    const copy = asObject(value);
    const { text, data, blob, uri } = { ...asObject(copy.resource), ...copy };
    const payload = asString(text ?? data ?? blob ?? uri);
    const block = payload === undefined ? undefined : this.#blocks.get(payload);
    const says = ([key, item]: [string, unknown]): boolean =>
      item === null || item === payload || sameJson(item, block?.[key]);
    return block !== undefined && Object.entries(copy).every(says);
  }

  #includes(whole: string, part: string): boolean {
    if (part.length < LONG_CHARS) return false;
    this.#searched += whole.length;
    return whole.includes(part);
  }

  /** The block that has all of this long text. */
  #holderOf(text: string): JsonObject | undefined {
    if (text.length < LONG_CHARS) return undefined;
    if (this.#blocks.has(text)) return this.#blocks.get(text);
    for (const [payload, block] of this.#blocks) {
      if ((this.#searched += LONG_CHARS) > MOST_SEARCHED) break;
      if (this.#includes(payload, text)) return block;
    }
    return undefined;
  }

  #shortenText(text: string): string {
    if (text.length < LONG_CHARS) return text;
    const holder = this.#holderOf(text);
    if (holder) return pointer(text, holder);
    let shortened = text;
    for (const [payload, block] of this.#blocks) {
      if ((this.#searched += LONG_CHARS) > MOST_SEARCHED) break;
      if (this.#includes(shortened, payload))
        shortened = shortened.split(payload).join(pointer(payload, block));
    }
    return shortened;
  }
}

function pointer(repeat: string, block: JsonObject): string {
  const { text, data, blob, mimeType } = block;
  if (isOnlyShown(block)) return '[a copy of a part that is only shown]';
  if (text == null && (data ?? blob) !== undefined)
    return `[the ${truncate(asString(mimeType) ?? 'binary', QUOTED_CHARS)} content above, in base64]`;
  const ends = `${repeat.slice(0, QUOTED_CHARS)}…${repeat.slice(-QUOTED_CHARS)}`;
  return `[as above: ${ends.toWellFormed()}]`;
}
