import { Problem } from '#shared/base/failure';
import { FILE_TOOL } from '#shared/chat/files';
import { asNumber, asString, type JsonObject } from '#shared/json/json';
import { count, formatNumber } from '#shared/text/format';
import { TABLE_IS_OUTDATED } from '../../content/tables/tables';
import type { Path } from '../../store/entries/entry';
import type { Versions } from '../../store/versions';
import {
  type Capability,
  type ChatFacts,
  textResult,
  type Tool,
  type ToolResult,
} from '../../tools/capability';
import { pageOf, pageTokens } from '../../tools/page';
import { isBinaryName, refuseIfBadName, refuseIfJustEdited, tidyName, versionsOf } from './names';
import { FILE_DEFINITION } from './definition';
import { replaced } from './replace';

const GUIDANCE = `Put a document, or anything else that the user will keep or revise, in a file with ${FILE_TOOL}, and do not repeat it in your reply. Write documents as .md, with tables and charts as in replies: the user can save them as Word or PDF, and any table as Excel.`;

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

function newText(versions: Versions, name: string, args: JsonObject, path: Path): string {
  const [text, old, put] = [args.text, args.old, args.new].map(asString);
  const latest = args.action === 'replace' ? versionsOf(versions, name).at(-1) : versions.latest(name);
  if (isBinaryName(name) || latest?.isText === false)
    throw new Problem(
      `Only text files can be written, and ${name} would not be one. A script can make one, and a .md or .csv file can be saved as Word, PDF or Excel.`,
    );
  if (latest && args.action === 'replace') {
    if (old === undefined || put === undefined) throw new Problem('"replace" needs both "old" and "new".');
    return replaced(versions.text(latest) ?? '', old, put);
  }
  if (text === undefined) throw new Problem('"write" needs "text".');
  refuseIfJustEdited(path, latest);
  return text;
}

/** Documents that Claude writes and revises in place. */
export function files(): Capability {
  const tool = ({ scope, path }: ChatFacts): Tool => ({
    definition: FILE_DEFINITION,
    consent: 'unless-a-rule-objects',
    run(args, { files: { versions } }) {
      const name = tidyName(String(args.name));
      if (args.action === 'read') return read(versions, name, args, scope.outputTokens);
      refuseIfBadName(versions, name);
      const { version, number, size } = versions.add(name, newText(versions, name, args, path), 'model');
      const hasTable = versionsOf(versions, name).some(({ tables }) => tables);
      const told = `Saved as version ${number}.${hasTable ? ` ${TABLE_IS_OUTDATED}` : ''}`;
      return { ...textResult(told), file: { name, version, number, size } };
    },
  });
  return {
    name: 'Files',
    definitions: [FILE_DEFINITION],
    feature: 'files',
    tools: (chat) => [tool(chat)],
    guidance: () => GUIDANCE,
  };
}
