import { LIMITS } from '#shared/base/limits';
import type { Naming, Piece, Reading } from '../piece';
import type { TableFormat } from './table';
import type { Tables } from './tables';

const GLANCE_CHARS = 10_000;

/** A quick check, so that most long text need not be sent to the table process. */
function mayBeTable(text: string): boolean {
  const start = text.slice(0, GLANCE_CHARS);
  return /^\s*[[{"]|\[\s*[[{]/.test(start) || (/[,;\t|]/.test(start) && /[\r\n]/.test(start));
}

function formatOf({ name, uri, mimeType = '' }: Naming, text: string): TableFormat | undefined {
  const extension = /\.(\w+)$/.exec(name ?? uri ?? '')?.[1]?.toLowerCase() ?? '';
  if (/^(?:csv|tsv|tab)$/.test(extension) || /^text\/(?:csv|tab-separated-values)/.test(mimeType))
    return 'delimited';
  const isPlain = /^(?:txt|json|jsonl|ndjson|)$/.test(extension) || mimeType.includes('json');
  return isPlain && mayBeTable(text) ? 'unknown' : undefined;
}

/** The piece, with an outline in place of its text if that is a large table. */
export async function outlined(tables: Tables, reading: Reading, piece: Piece): Promise<Piece> {
  const [text, ...more] = piece.forClaude;
  if (typeof text !== 'string' || more.length > 0) return piece;
  const naming = piece.part.kind === 'data' ? {} : piece.part;
  const format = formatOf(naming, text);
  const { name, uri }: Naming = naming;
  return {
    ...piece,
    ...(format && (await tables.outline(reading, { name: name ?? uri ?? 'rows', text, format }))),
  };
}

/** The same for a tool's own text and structure. Its resources have been outlined as they were read. */
export async function outlinedResult(tables: Tables, reading: Reading, pieces: Piece[]): Promise<Piece[]> {
  const isOwn = ({ part }: Piece): boolean =>
    !part.onlyShown && (part.kind === 'data' || (part.kind === 'text' && !part.uri));
  // Python's MCP SDK sends a list as one block for each item.
  const rows = new Set(
    pieces.filter((piece) => isOwn(piece) && piece.part.kind === 'text' && isShortObject(piece)),
  );
  const text = `[${[...rows].map(({ part }) => (part.kind === 'text' ? part.text : '')).join()}]`;
  let joined =
    rows.size >= LIMITS.largeTableRows &&
    (await tables.outline(reading, { name: 'rows', text, format: 'unknown' }));
  if (!joined) rows.clear();
  const result: Piece[] = [];
  for (const piece of pieces) {
    if (!rows.has(piece)) result.push(isOwn(piece) ? await outlined(tables, reading, piece) : piece);
    else {
      result.push({ part: piece.part, forClaude: [], ...joined });
      joined = undefined;
    }
  }
  return result;
}

function isShortObject({ part }: Piece): boolean {
  return part.kind === 'text' && !part.blob && part.text.startsWith('{') && part.text.length === part.length;
}
