import type { Part } from '#shared/content/content';
import { asArray, type JsonObject } from '#shared/json/json';
import { jsonText, nestsDeeperThan } from '#shared/json/json-depth';
import { LIMITS } from '#shared/base/limits';
import type { ContentConverter } from './converter';
import type { Piece, Reading } from './piece';
import { Repeats, withoutJsonCopies } from './repeats';
import { outlinedResult } from './tables/finding';

const TREE_CHARS = 200_000;

/** A tool's result, or a view's context, which has the same shape. */
export async function piecesOfResult(
  converter: ContentConverter,
  reading: Reading,
  server: string,
  { content, structuredContent }: JsonObject,
): Promise<Piece[]> {
  const given = asArray([content ?? []].flat());
  const blocks = structuredContent == null ? given : withoutJsonCopies(given, structuredContent);
  const pieces: Piece[] = [];
  for (const block of blocks) pieces.push(await converter.fromBlock(reading, server, block));
  if (structuredContent == null) return outlinedResult(converter.tables, reading, pieces);
  const repeats = new Repeats(blocks);
  if (repeats.isAll(structuredContent)) return outlinedResult(converter.tables, reading, pieces);
  const value = blocks.length > 0 ? repeats.shorten(structuredContent) : structuredContent;
  const json = jsonText(value);
  const part: Part =
    json.length <= TREE_CHARS && !nestsDeeperThan(value, LIMITS.valueDepth)
      ? { kind: 'data', value }
      : await converter.textPart(reading.chatId, jsonText(value, 2), { mimeType: 'application/json' });
  return outlinedResult(converter.tables, reading, [...pieces, { part, forClaude: [json] }]);
}
