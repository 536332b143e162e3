import { Problem } from '#shared/base/failure';
import { LIMITS } from '#shared/base/limits';
import { extensionOf, FILE_TOOL } from '#shared/chat/files';
import { stringifyJson } from '#shared/json/exact-json';
import { asNumber, asString, type JsonObject } from '#shared/json/json';
import { count, formatNumber } from '#shared/text/format';
import type { ToolDefinition } from '../../servers/catalog';
import type { Path } from '../../store/entries/entry';
import type { StoredVersion, Versions } from '../../store/versions';
import {
  type Capability,
  type ChatFacts,
  textResult,
  type Tool,
  type ToolResult,
} from '../../tools/capability';
import { PAGED, pageOf, pageTokens } from '../../tools/page';
import { replaced } from './replace';

const DEFINITION: ToolDefinition = {
  name: FILE_TOOL,
  title: 'File',
  description:
    'This chat’s files, which the user reads and edits beside the chat. "write" saves a whole text file. "replace" changes the one place that holds `old`: ' +
    'use it for every revision. "read" gives any file, attachments too, a page at a time.',
  inputSchema: {
    type: 'object',
    properties: {
      action: { enum: ['write', 'replace', 'read'] },
      name: { type: 'string' },
      text: { type: 'string' },
      old: { type: 'string' },
      new: { type: 'string' },
      version: { type: 'integer', minimum: 1, description: 'An earlier version to read' },
      offset: { type: 'integer', minimum: 0, description: 'The character to read from' },
    },
    required: ['action', 'name'],
  },
  // Every version is kept, and nothing leaves the chat.
  labels: { readOnly: false, destructive: false, openWorld: false },
  meta: PAGED,
};

const GUIDANCE = `Put a document, or anything else that the user will keep or revise, in a file with ${FILE_TOOL}, and do not repeat it in your reply. Write documents as .md, with tables and charts as in replies: the user can save them as Word or PDF, and any table as Excel.`;
const NOT_TEXT = /^(docx?|xlsx?|pptx?|od[tsp]|pdf|png|jpe?g|gif|webp|zip)$/;
const LISTED_FILES = 50;

function versionsOf(versions: Versions, name: string): StoredVersion[] {
  const { all } = versions;
  const found = all.get(name);
  if (found) return found;
  throw new Problem(
    `There is no file ${stringifyJson(name)}. The files are: ${stringifyJson([...all.keys()].slice(-LISTED_FILES))}.`,
  );
}

function read(versions: Versions, name: string, args: JsonObject, tokens: number): ToolResult {
  const all = versionsOf(versions, name);
  const wanted = all[(asNumber(args.version) ?? all.length) - 1];
  if (!wanted) throw new Problem(`${name} has ${count(all.length, 'version')}.`);
  const text = versions.text(wanted);
  if (text === undefined) {
    const mimeType = wanted.content.kind === 'text' ? undefined : wanted.content.mimeType;
    return {
      content: [
        { type: 'resource', resource: { mimeType, blob: versions.bytes(wanted).toString('base64') } },
      ],
    };
  }
  const offset = asNumber(args.offset) ?? 0;
  if (offset > text.length) throw new Problem(`${name} ends at character ${formatNumber(text.length)}.`);
  const { page, place } = pageOf(text, offset, pageTokens(tokens));
  return textResult(`[Version ${wanted.number} of ${all.length}, characters ${place}]\n${page}`);
}

const isUntold = (path: Path, { by, entryId }: StoredVersion): boolean =>
  by === 'person' &&
  !path.some((entry) => entry.id > entryId && entry.kind === 'instructions' && entry.tellsOfFiles);

function newText(versions: Versions, name: string, args: JsonObject, path: Path): string {
  const [text, old, put] = [args.text, args.old, args.new].map(asString);
  const latest = args.action === 'replace' ? versionsOf(versions, name).at(-1) : versions.latest(name);
  if (NOT_TEXT.test(extensionOf(name)) || latest?.isText === false)
    throw new Problem(
      `Only text files can be written, and ${name} would not be one. Write a .md or .csv file, which the user can save as Word, PDF or Excel.`,
    );
  if (latest && args.action === 'replace') {
    if (old === undefined || put === undefined) throw new Problem('"replace" needs both "old" and "new".');
    return replaced(versions.text(latest) ?? '', old, put);
  }
  if (text === undefined) throw new Problem('"write" needs "text".');
  if (latest && isUntold(path, latest))
    throw new Problem(
      `The user has just edited ${name}, so it was not overwritten. Work from their version.`,
    );
  return text;
}

/** Documents that Claude writes and revises in place. */
export function files(): Capability {
  const tool = ({ scope, path }: ChatFacts): Tool => ({
    definition: DEFINITION,
    consent: 'unless-a-rule-objects',
    run(args, { files: { versions } }) {
      const name = String(args.name).trim().toWellFormed();
      if (args.action === 'read') return read(versions, name, args, scope.outputTokens);
      if (
        name === '' ||
        /\p{C}/u.test(name) ||
        (name.length > LIMITS.fileNameChars && !versions.latest(name))
      )
        throw new Problem(`A file’s name needs 1 to ${LIMITS.fileNameChars} visible characters.`);
      const { version, number, size } = versions.add(name, newText(versions, name, args, path), 'model');
      return { ...textResult(`Saved as version ${number}.`), file: { name, version, number, size } };
    },
  });
  return {
    name: 'Files',
    definitions: [DEFINITION],
    tools: (chat) => (chat.scope.writesFiles ? [tool(chat)] : []),
    guidance: ({ scope }) => (scope.writesFiles ? GUIDANCE : ''),
  };
}
