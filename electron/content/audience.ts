import { isNested } from '#shared/json/exact-number';
import { asObject, asStrings } from '#shared/json/json';
import { LIMITS } from '#shared/base/limits';
import type { Piece, Reading } from './piece';

/** For Claude, where something would otherwise seem to be empty. */
export const ONLY_SHOWN =
  '[The server marked this as only for the user, who can see it. It is not included.]';

/** Whether a block, or a resource's contents, has the person as its only audience. */
export function isOnlyShown(raw: unknown): boolean {
  const block = asObject(raw);
  const { audience } = { ...asObject(asObject(block.resource).annotations), ...asObject(block.annotations) };
  const roles = asStrings([audience].flat());
  return roles.includes('user') && !roles.includes('assistant');
}

/** Reads a block, and keeps it from Claude if its server asks for that. */
export async function forItsAudience(
  raw: unknown,
  reading: Reading,
  read: (reading: Reading) => Promise<Piece>,
): Promise<Piece> {
  if (!isOnlyShown(raw)) return read(reading);
  const { part } = await read({ ...reading, choices: { ...reading.choices, onlyShown: true } });
  return { part: { ...part, onlyShown: true }, forClaude: [] };
}

const isBlock = (value: unknown): boolean => 'type' in asObject(value) || 'uri' in asObject(value);

/** JSON can wrap such blocks too. It gives the same value if there are none. */
export function withoutOnlyShown(value: unknown, levels: number = LIMITS.valueDepth): unknown {
  if (!isNested(value) || levels === 0) return value;
  if (isBlock(value) && isOnlyShown(value)) return ONLY_SHOWN;
  const entries: [string, unknown][] = Object.entries(value);
  const kept = entries.map(([key, item]) => [key, withoutOnlyShown(item, levels - 1)] as const);
  if (kept.every(([, item], index) => item === entries[index]?.[1])) return value;
  return Array.isArray(value) ? kept.map(([, item]) => item) : Object.fromEntries(kept);
}
