// JSON that keeps every number's digits. Use `parseJson` and `stringifyJson` for whatever holds a server's or Claude's
// values. Where a library parses or writes the JSON itself, an exact number passes through it as a stand-in: a string
// with a random mark that never leaves this process, so that nobody else can write one.
import { changeLeaves, holdsExact, isExact, NUMBER, numberFrom, wouldAlter } from './exact-number';

const MARK = `exact-${crypto.getRandomValues(new Uint32Array(4)).join('-')}:`;
const STAND_IN = new RegExp(`"${MARK}(${NUMBER.source})"`, 'g');
/** Only a number with sixteen digits, or three in its exponent, can be altered. */
const MAY_ALTER = /(?:^|[\s:,[])-?(?:[\d.]{16}|[\d.]{1,15}[eE][+-]?\d{3})/;

export const standInFor = (literal: string): string => `"${MARK}${literal}"`;

function endOfString(json: string, opening: number): number {
  for (let quote = json.indexOf('"', opening + 1); quote >= 0; quote = json.indexOf('"', quote + 1)) {
    let slashes = 0;
    while (json[quote - slashes - 1] === '\\') slashes++;
    if (slashes % 2 === 0) return quote + 1;
  }
  return json.length;
}

/** JSON text, or a line of it, with stand-ins for the numbers that parsing would alter. */
export function textWithStandIns(json: string): string {
  if (!MAY_ALTER.test(json)) return json;
  // A number before a colon is a mistake, which a stand-in would hide.
  const tokens = new RegExp(`"|(${NUMBER.source})(\\s*:)?`, 'g');
  let changed = '';
  let copied = 0;
  for (let token = tokens.exec(json); token; token = tokens.exec(json)) {
    const [, literal, colon] = token;
    if (literal === undefined) tokens.lastIndex = endOfString(json, token.index);
    else if (!colon && wouldAlter(literal)) {
      changed += json.slice(copied, token.index) + standInFor(literal);
      copied = tokens.lastIndex;
    }
  }
  return changed + json.slice(copied);
}

export function textWithoutStandIns(json: string): string {
  return json.replace(STAND_IN, '$1');
}

const toStandIn = (_key: string, item: unknown): unknown => (isExact(item) ? MARK + String(item) : item);

export function withStandIns<Value>(value: Value): Value {
  return holdsExact(value) ? (JSON.parse(JSON.stringify(value, toStandIn)) as Value) : value;
}

/** Changes a freshly parsed value in place. */
export function withoutStandIns<Value>(value: Value): Value {
  return changeLeaves(value, (leaf) =>
    typeof leaf === 'string' && leaf.startsWith(MARK) ? numberFrom(leaf.slice(MARK.length)) : leaf,
  ) as Value;
}

export function parseJson(text: string): unknown {
  const marked = textWithStandIns(text);
  const value: unknown = JSON.parse(marked);
  return marked === text ? value : withoutStandIns(value);
}

export function stringifyJson(
  value: unknown,
  indent?: number,
  replacer?: (key: string, item: unknown) => unknown,
): string {
  if (!holdsExact(value)) return JSON.stringify(value, replacer, indent);
  const replace = (key: string, item: unknown): unknown =>
    toStandIn(key, replacer ? replacer(key, item) : item);
  return textWithoutStandIns(JSON.stringify(value, replace, indent));
}
