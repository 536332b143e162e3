import { basename } from 'node:path';
import { fingerprint } from '../../base/hash';

const HASH_CHARS = 8;

/** A name for SQL. It ends in a hash of the content, so that the same table always has the same name. */
export function tableName(title: string, content: unknown): string {
  const stem = basename(title)
    .replace(/\.[a-z]{3,6}\b/i, '')
    .normalize('NFKD')
    .toLowerCase();
  const words = stem.replace(/\p{M}/gu, '').match(/[a-z\d]+/g) ?? [];
  // SQL needs a letter first, and SQLite keeps names that start with its own.
  const word = words
    .join('_')
    .replace(/^(?=\d|sqlite|$)/, 't')
    .slice(0, 24);
  return `${word}_${fingerprint(content).slice(0, HASH_CHARS)}`;
}
