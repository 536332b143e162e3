import type { FileVersion } from '#shared/chat/files';
import type { BlobId } from '#shared/content/content';
import { stringifyJson } from '#shared/json/exact-json';
import { count, formatBytes, truncate } from '#shared/text/format';
import type { Piece } from '../../content/piece';
import type { ChatFiles } from '../../store/files';

const START_CHARS = 200;
const TABLE_CHARS = 300;
const MOST_TABLES = 8;

/** What Trefoil reads from a file that a script wrote, so that Claude can check its work. */
export interface ReadBack {
  line: string;
  image?: { blob: BlobId; mimeType?: string };
}

function contentOf({ part, forClaude, tables = [] }: Piece, files: ChatFiles): string[] {
  if (tables.length > 0)
    return files
      .tables(tables.slice(0, MOST_TABLES))
      .map(
        ({ name, outline = '' }) => `Table ${name}, ${truncate(outline.split('\n')[0] ?? '', TABLE_CHARS)}.`,
      );
  const read = part.kind === 'text' ? part : 'read' in part ? part.read : undefined;
  const pages = forClaude.flatMap((one) =>
    typeof one !== 'string' && one.type === 'pdf' ? `${count(one.pages, 'page')}.` : [],
  );
  if (!read) return pages;
  const start = truncate(read.text.replace(/\s+/g, ' ').trim(), START_CHARS);
  return [...pages, `${count(read.length, 'character')} of text, from ${stringifyJson(start)}.`];
}

export function readBack(
  { name, number, size }: Pick<FileVersion, 'name' | 'number' | 'size'>,
  piece: Piece,
  files: ChatFiles,
): ReadBack {
  const { part, loss, remark, hasCaution, wholeTokens } = piece;
  // What is said of a large table's outline is about sending it, which does not happen here.
  const unread = 'note' in part && part.note && `Trefoil cannot read it back: ${part.note}.`;
  const remarks = [unread || loss, (hasCaution || !wholeTokens) && remark];
  const facts = [...contentOf(piece, files), ...remarks].filter(Boolean).join(' ');
  return {
    line: `Saved ${stringifyJson(name)} (version ${number}, ${formatBytes(size)}). ${facts}`
      .replace(/\s+/g, ' ')
      .trim(),
    image: part.kind === 'image' ? part : undefined,
  };
}
