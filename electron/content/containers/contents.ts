import { LIMITS } from '#shared/base/limits';
import { formatNumber, truncate } from '#shared/text/format';
import type { Allowance } from '../piece';

/** A file inside another, to be read like any file. */
export interface Member {
  name: string;
  bytes: Uint8Array;
  mimeType?: string;
}

/** What a container holds, in reading order. */
export interface Contents {
  items: (string | Member)[];
  losses: string[];
  remarks: string[];
  /** Its files are sent only while they fit. */
  mostTokens?: number;
}

export interface Opening {
  bytes: Uint8Array;
  allowance: Allowance;
}

const NAMED = 3;

/** A file's name, on one line. */
export const label = (name: string): string =>
  truncate(name, LIMITS.containerPathChars).replace(/\p{Cc}/gu, ' ');

/** The first few of what may be hundreds, to keep the chip short. */
export function few(all: string[], gap: string): string {
  const more = all.length > NAMED ? [`and ${formatNumber(all.length - NAMED)} more`] : [];
  return [...all.slice(0, NAMED), ...more].join(gap);
}

export const notSent = (names: string[]): string[] =>
  names.length > 0 ? [`Not sent: ${few(names, ', ')}.`] : [];
