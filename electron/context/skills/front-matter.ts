import { isUtf8 } from 'node:buffer';
import { isMap, parseDocument } from 'yaml';
import { Problem } from '#shared/base/failure';
import { asObject, type JsonObject } from '#shared/json/json';
import { decodeText } from '../../base/text';

export interface SkillText {
  fields: JsonObject;
  body: string;
}

const FRONT_MATTER = /^(\s*---[ \t]*\n)([^]*?)^---[ \t]*(?:\n|$(?![^]))/my;
/** A key at the top level, and a value that may go on in indented lines. */
const FIELD = /^([\w-]+):[ \t]+(\S.*(?:\n[ \t]+\S.*)*)/gm;
/** These hold a sentence, whatever YAML would make of it: `[file]` is no list, and `# 3` no comment. */
const PROSE = new Set(['description', 'when_to_use', 'argument-hint']);

function strictly(yaml: string, linesBefore: number): JsonObject {
  const document = parseDocument(yaml, { uniqueKeys: false });
  const [error] = document.errors;
  if (error) {
    const line = (error.linePos?.[0].line ?? 1) + linesBefore;
    throw new Problem(
      `Line ${line} of SKILL.md is not a line such as "name: my-skill". ${error.message.replace(/ at line \d+[^]*/, '')}.`,
    );
  }
  if (document.contents !== null && !isMap(document.contents))
    throw new Problem(
      `Line ${linesBefore + 1} of SKILL.md: the front matter must be lines such as "name: my-skill".`,
    );
  return asObject(document.toJS());
}

/** People write values as plain text, with colons and brackets, so those are put in quotes. Each keeps its lines. */
function withQuotes(yaml: string): string {
  return yaml.replace(FIELD, (field, key: string, value: string) => {
    const isYaml = parseDocument(field).errors.length === 0;
    const isMarked = /^[|>]/.test(value) || (isYaml && /^["']/.test(value));
    return isMarked || (isYaml && !PROSE.has(key))
      ? field
      : `${key}: '${value.trimEnd().replaceAll("'", "''")}'`;
  });
}

/** With `isStrict`, the front matter is read as YAML alone, as a server's must be. Throws a Problem that names the line. */
export function readSkillText(bytes: Uint8Array, isStrict = false): SkillText {
  const text = decodeText(bytes).replace(/\r\n?/g, '\n');
  const garbled = isUtf8(bytes) ? -1 : text.split('\n').findIndex((line) => line.includes('\ufffd'));
  if (garbled >= 0)
    throw new Problem(
      `Line ${garbled + 1} of SKILL.md is not UTF-8, so some letters cannot be read. Save the file as UTF-8.`,
    );
  FRONT_MATTER.lastIndex = 0;
  const [whole, opening = '', yaml = ''] = FRONT_MATTER.exec(text) ?? [];
  if (whole === undefined) {
    if (/^\s*---[ \t]*\n[\w-]+:/.test(text))
      throw new Problem('Line 1 of SKILL.md: the front matter has no closing "---".');
    return { fields: {}, body: text.trim() };
  }
  const fields = strictly(isStrict ? yaml : withQuotes(yaml), opening.split('\n').length - 1);
  return { fields, body: text.slice(whole.length).trim() };
}
