import { basename } from 'node:path';
import type { BlobId } from '#shared/content/content';
import { asObject, tryParseJson } from '#shared/json/json';
import type { Blobs } from '../../store/blobs';
import type { Source } from './tables.process';

/** What is kept of a table, beside its text. */
export interface Card {
  word: string;
  /** The hash of its text. */
  source: string;
  format: Source['format'];
  description?: string;
}

const NAME = /\b[a-z][a-z\d_]{0,23}_[\da-f]{8}\b/gi;
const HASH_CHARS = 8;

export const namesIn = (text: string): string[] => [
  ...new Set(text.match(NAME)?.map((name) => name.toLowerCase())),
];

function wordFor(title: string): string {
  const stem = basename(title)
    .replace(/\.[a-z]{3,6}\b/i, '')
    .normalize('NFKD')
    .toLowerCase();
  const words = stem.replace(/\p{M}/gu, '').match(/[a-z\d]+/g) ?? [];
  // SQL needs a letter first, and SQLite keeps names that start with its own.
  return words
    .join('_')
    .replace(/^(?=\d|sqlite|$)/, 't')
    .slice(0, 24);
}

/**
 * A chat's tables, kept among its blobs, so that they last as long as it does. A table's name ends in the start of its
 * card's hash. So the same table always has the same name, and needs no index.
 */
export class Shelf {
  constructor(private readonly blobs: Blobs) {}

  async put(
    chatId: string,
    title: string,
    text: BlobId,
    facts: Pick<Card, 'format' | 'description'>,
  ): Promise<string> {
    const card: Card = { word: wordFor(title), source: basename(text), ...facts };
    const blob = await this.blobs.put(chatId, JSON.stringify(card));
    return `${card.word}_${basename(blob).slice(0, HASH_CHARS)}`;
  }

  /** Those of the names that are this chat's tables. */
  cards(chatId: string, names: string[]): Map<string, Card> {
    const stored = new Map(this.blobs.list(chatId).map((id) => [basename(id).slice(0, HASH_CHARS), id]));
    const cards = new Map<string, Card>();
    for (const name of names) {
      const id = stored.get(name.slice(-HASH_CHARS));
      const card = id && this.blobs.has(id) ? asObject(tryParseJson(this.blobs.text(id))) : {};
      if (card.word === name.slice(0, -HASH_CHARS - 1) && /^[\da-f]{64}$/.test(String(card.source)))
        cards.set(name, card as unknown as Card);
    }
    return cards;
  }
}
