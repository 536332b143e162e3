import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  type JSONPath,
  modify,
  parse,
  type ParseError,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser';
import { Problem } from '../base/failure';
import { wouldAlter } from './exact-number';
import { standInFor, withoutStandIns } from './exact-json';
import { isObject, type JsonObject } from './json';

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

const EXPLANATIONS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'this is not JSON; names and text need double quotes',
  CommaExpected: 'a comma is missing before this',
  ColonExpected: 'a colon is missing',
  ValueExpected: 'a value is missing',
  PropertyNameExpected: 'a name in double quotes is missing',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'there is more after the end; check the braces',
  UnexpectedEndOfString: 'a closing quote is missing',
  UnexpectedEndOfComment: 'a comment is not closed',
  InvalidEscapeCharacter: 'a backslash must be written twice, as in "C:\\\\Users"',
  InvalidUnicode: 'a backslash must be written twice, as in "C:\\\\users"',
  InvalidCharacter: 'text cannot hold a tab or a line break',
};

function problemAt(text: string, offset: number, explanation: string): Problem {
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  return new Problem(`line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}: ${explanation}.`);
}

function explain(text: string, { error, offset }: ParseError): string {
  const character = text.charAt(offset);
  if (character === '`') return 'a Markdown code fence is not JSON; remove its lines';
  if (/[“”‘’„]/.test(character)) return `${character} is a curly quote; JSON needs the straight "`;
  if (/[^\S \t\r\n]|\p{Cf}/u.test(character))
    return 'there is an invisible character here; retype it as a plain space';
  return EXPLANATIONS[printParseErrorCode(error)] ?? 'this is not valid JSON';
}

/** Parsing keeps only the last value of a repeated key, so the other would be lost silently. */
function refuseRepeatedKeys(text: string): void {
  const open: Set<string>[] = [];
  visit(
    text,
    {
      onObjectBegin: () => void open.push(new Set()),
      onObjectEnd: () => void open.pop(),
      onObjectProperty(key, offset) {
        if (open.at(-1)?.has(key) && !/^(\/\/|#|[_$]?comment)/.test(key)) {
          throw problemAt(text, offset, `"${key}" appears twice; merge the two or rename one`);
        }
        open.at(-1)?.add(key);
      },
    },
    OPTIONS,
  );
}

/** JSON with comments and trailing commas. An error gives its line and column. */
function parseJsonc(text: string): unknown {
  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, OPTIONS);
  const [first] = errors;
  if (first) throw problemAt(text, first.offset, explain(text, first));
  refuseRepeatedKeys(text);
  return json;
}

/** The same for a tool's or a form's values, whose numbers keep their digits. */
export function parseExactJsonc(text: string): unknown {
  const json = parseJsonc(text);
  let marked = '';
  let copied = 0;
  const onLiteralValue = (value: unknown, offset: number, length: number): void => {
    const literal = text.slice(offset, offset + length);
    if (typeof value !== 'number' || !wouldAlter(literal)) return;
    marked += text.slice(copied, offset) + standInFor(literal);
    copied = offset + length;
  };
  visit(text, { onLiteralValue }, OPTIONS);
  return marked ? withoutStandIns(parseJsonc(marked + text.slice(copied))) : json;
}

export function parseJsonObject(text: string, read = parseJsonc): JsonObject {
  const json = read(text);
  if (json !== undefined && !isObject(json)) throw new Problem('it must hold one object, between { and }.');
  return json ?? {};
}

/** jsonc-parser's own removal takes the neighbours' comments with it. */
function without(text: string, path: JSONPath): string {
  const root = parseTree(text, [], OPTIONS);
  const value = root && findNodeAtLocation(root, path);
  if (!value) return text;
  const item = value.parent?.type === 'property' ? value.parent : value;
  const { offset, length } = item;
  const siblings = item.parent?.children ?? [];
  const scanner = createScanner(text, true);
  const [comma] = [item, siblings[siblings.indexOf(item) - 1]].flatMap((node) => {
    if (!node) return [];
    scanner.setPosition(node.offset + node.length);
    scanner.scan();
    return text[scanner.getTokenOffset()] === ',' ? [scanner.getTokenOffset()] : [];
  });
  const ownLine = /\r?\n[ \t]*$/.exec(text.slice(Math.max(0, offset - 200), offset))?.[0] ?? '';
  const aloneOnLine = /^[ \t]*,?[ \t]*\r?\n/.test(text.slice(offset + length));
  const lead = aloneOnLine ? ownLine.length : 0;
  return applyEdits(text, [
    { offset: offset - lead, length: length + lead, content: '' },
    ...(comma === undefined ? [] : [{ offset: comma, length: 1, content: '' }]),
  ]);
}

export function renameKey(text: string, path: JSONPath, name: string): string {
  const root = parseTree(text, [], OPTIONS);
  const key = root && findNodeAtLocation(root, path)?.parent?.children?.[0];
  return key
    ? applyEdits(text, [{ offset: key.offset, length: key.length, content: JSON.stringify(name) }])
    : text;
}

const usesTabs = (text: string): boolean => /^\t/m.test(text);
const spacesIn = (text: string): number => /^ +(?=")/m.exec(text)?.[0].length ?? 2;

/** Sets one value, or removes it when it is undefined. Everything else stays as it was written. */
export function editJson(text: string, path: JSONPath, value: unknown): string {
  if (value === undefined) return without(text, path);
  const formattingOptions = { insertSpaces: !usesTabs(text), tabSize: spacesIn(text) };
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}

/** Puts new texts in place of values that are there, reading the file only once. */
export function replaceInJson(text: string, changes: { path: JSONPath; value: string }[]): string {
  const root = parseTree(text, [], OPTIONS);
  const edits = changes.flatMap(({ path, value }) => {
    const node = root && findNodeAtLocation(root, path);
    return node ? [{ offset: node.offset, length: node.length, content: JSON.stringify(value) }] : [];
  });
  return applyEdits(text, edits);
}

/**
 * Adds to the end of a list or an object. jsonc-parser reads the whole text for each edit, so it adds only one
 * placeholder, and all the items take that line's place.
 */
export function appendToJson(text: string, path: JSONPath, items: unknown[] | JsonObject): string {
  if (Object.keys(items).length === 0) return text;
  const placeholder = crypto.randomUUID();
  const marked = editJson(text, [...path, Array.isArray(items) ? -1 : placeholder], placeholder);
  const step = usesTabs(text) ? '\t' : ' '.repeat(spacesIn(text));
  const lines = JSON.stringify(items, null, '\t')
    .split('\n')
    .slice(1, -1)
    .map((line) => line.slice(1).replaceAll('\t', step));
  return marked.replace(
    new RegExp(`(\\r?\\n[ \\t]*)?"${placeholder}"(?:: ?"${placeholder}")?`),
    (_, lineStart = ' ') => lines.map((line) => `${String(lineStart)}${line}`).join(''),
  );
}
