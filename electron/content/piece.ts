import type { BinaryPart, BlobId, MediaBlock, Part, ReadingChoices } from '#shared/content/content';
import { formatBytes, truncate } from '#shared/text/format';

export type Content = string | MediaBlock;

/** One piece of content in both its forms: for the person, and for Claude. */
export interface Piece {
  part: Part;
  forClaude: Content[];
  /** What of it Claude will not get. */
  loss?: string;
  /** How it was changed in order to arrive, when the person would want to know. */
  remark?: string;
  /** The remark holds a doubt about a table, which could change an answer. */
  hasCaution?: boolean;
  /** For a large table, of which Claude gets an outline: what all of it would cost. */
  wholeTokens?: number;
  /** The tables that it outlines. */
  tables?: string[];
  /** Its bytes, if it is text that is not UTF-8. */
  undecoded?: BlobId;
}

export function tablesIn(pieces: Pick<Piece, 'tables'>[]): string[] | undefined {
  const tables = pieces.flatMap((piece) => piece.tables ?? []);
  return tables.length > 0 ? tables : undefined;
}

export interface Naming {
  name?: string;
  uri?: string;
  mimeType?: string;
}

/** For whom content is being read, and how. */
export interface Reading {
  chatId: string;
  signal?: AbortSignal;
  choices?: ReadingChoices;
  /** Set for a file that is inside another. */
  within?: { depth: number; allowance: Allowance };
}

/** What is left for the files inside one attachment, however they are nested. */
export interface Allowance {
  files: number;
  bytes: number;
  /** The time after which no more are opened. */
  until: number;
}

/** Bytes that are not text, and their stored copy. */
export interface Original {
  bytes: Uint8Array;
  part: BinaryPart;
}

/** `reason` goes after a colon, as in "it is encrypted". */
export function describedOnly(part: BinaryPart, reason: string): Piece {
  const facts = [part.name ?? part.uri, part.mimeType, formatBytes(part.size)].filter(Boolean).join(', ');
  return {
    part: { ...part, kind: part.kind === 'audio' ? 'audio' : 'file', note: reason },
    forClaude: [
      `[Binary content (${truncate(facts, 400)}) is not included: ${reason}. The user can open or save it.]`,
    ],
    loss: `Only a description is sent: ${reason}.`,
  };
}

export function damaged(part: BinaryPart): Piece {
  return {
    ...describedOnly(part, 'it is damaged'),
    loss: 'This file is damaged, so only a description is sent.',
  };
}
