import type { Naming, Piece, Reading } from '../piece';
import type { TableFormat } from './table';
import type { Tables } from './tables';

const GLANCE_CHARS = 10_000;
const GLANCE_LINES = 30;

/** Three lines running that each have the same delimiter. */
function hasEvenLines(start: string): boolean {
  const lines = start.split(/[\r\n]+/, GLANCE_LINES);
  return [',', ';', '\t', '|'].some((delimiter) =>
    lines.some((_, at) => [0, 1, 2].every((next) => lines[at + next]?.includes(delimiter))),
  );
}

/** A quick check, so that most text need not be sent to the table process. */
function mayBeTable(text: string): boolean {
  const start = text.slice(0, GLANCE_CHARS);
  if (/\[\s*[[{]|}[^\S\n]*\n\s*{|<table[\s>]/i.test(text) || hasEvenLines(start)) return true;
  // JSON may hold CSV in a string.
  return /^\s*[{"]/.test(start) && hasEvenLines(start.replaceAll('\\n', '\n'));
}

function formatOf({ name, uri, mimeType = '' }: Naming, text: string): TableFormat | undefined {
  const extension = /\.(\w+)$/.exec(name ?? uri ?? '')?.[1]?.toLowerCase() ?? '';
  if (/^(?:csv|tsv|tab)$/.test(extension) || /^text\/(?:csv|tab-separated-values)/.test(mimeType))
    return 'delimited';
  const isPlain = /^(?:txt|json|jsonl|ndjson|html?|)$/.test(extension) || /json|html/.test(mimeType);
  return isPlain && mayBeTable(text) ? 'unknown' : undefined;
}

/** The piece, with its text kept for queries if that is a table, and outlined if it is a large one. */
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
  const table = rows.size > 1 && (await tables.outline(reading, { name: 'rows', text, format: 'unknown' }));
  if (!table) rows.clear();
  const last = [...rows].at(-1);
  const result: Piece[] = [];
  for (const piece of pieces) {
    if (!table || !rows.has(piece))
      result.push(isOwn(piece) ? await outlined(tables, reading, piece) : piece);
    else if (table.wholeTokens)
      result.push({ part: piece.part, forClaude: [], ...(piece === last && table) });
    // The blocks of a small one stay as they came, and its name follows the last.
    else if (piece !== last) result.push(piece);
    else
      result.push({
        ...piece,
        ...table,
        forClaude: [...piece.forClaude, ...table.forClaude.filter((one) => one !== text)],
      });
  }
  return result;
}

function isShortObject({ part }: Piece): boolean {
  return part.kind === 'text' && !part.blob && part.text.startsWith('{') && part.text.length === part.length;
}
