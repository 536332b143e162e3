import type { Part } from '#shared/content/content';
import { asArray, type JsonObject } from '#shared/json/json';
import { jsonText, nestsDeeperThan } from '#shared/json/json-depth';
import { LIMITS } from '#shared/base/limits';
import { withoutOnlyShown } from './audience';
import type { ContentConverter } from './converter';
import type { Piece, Reading } from './piece';
import { Repeats, withoutJsonCopies } from './repeats';
import { outlinedResult } from './tables/finding';

const TREE_CHARS = 200_000;
/** The protocol's own fields, which hold no output. */
const PROTOCOL = new Set(['isError', '_meta', 'resultType', 'ttlMs', 'cacheScope']);

/** The fields of a result that MCP does not define, such as the old `toolResult`. */
export function unknownFields(rest: JsonObject): JsonObject | undefined {
  const fields = Object.entries(rest).filter(([key]) => !PROTOCOL.has(key));
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}

async function dataPiece(converter: ContentConverter, { chatId }: Reading, value: unknown): Promise<Piece> {
  const json = jsonText(value);
  const part: Part =
    json.length <= TREE_CHARS && !nestsDeeperThan(value, LIMITS.valueDepth)
      ? { kind: 'data', value }
      : await converter.textPart(chatId, jsonText(value, 2), { mimeType: 'application/json' });
  const sent = withoutOnlyShown(value);
  return { part, forClaude: [sent === value ? json : jsonText(sent)] };
}

/** A tool's result, or a view's context, which has the same shape. */
export async function piecesOfResult(
  converter: ContentConverter,
  reading: Reading,
  server: string,
  { content, structuredContent, ...rest }: JsonObject,
): Promise<Piece[]> {
  const given = asArray([content ?? []].flat());
  const blocks = structuredContent == null ? given : withoutJsonCopies(given, structuredContent);
  const pieces: Piece[] = [];
  for (const block of blocks) pieces.push(await converter.fromBlock(reading, server, block));
  for (const structure of [structuredContent, unknownFields(rest)]) {
    if (structure == null) continue;
    const repeats = new Repeats(blocks);
    if (repeats.isAll(structure)) continue;
    pieces.push(
      await dataPiece(converter, reading, blocks.length > 0 ? repeats.shorten(structure) : structure),
    );
  }
  // Trefoil's own tools have no server, and what they return is no new table.
  if (!server || rest.isError === true) return pieces;
  return outlinedResult(converter.tables, reading, pieces);
}
