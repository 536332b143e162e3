import { Problem } from '#shared/base/failure';
import { asObject } from '#shared/json/json';
import { Damaged } from '../zip';

/** `unreadable` is a reason in lower case, to follow a colon. With neither, the file is no document at all. */
export interface Unread {
  unreadable?: string;
  isDamaged?: boolean;
}

export const PROTECTED = 'it needs a password, so attach a copy that is saved without one';
const TOO_DEEP = 'it is too large or too deeply nested to read';

export function whyUnread(error: unknown): Unread {
  if (error instanceof Damaged) return { isDamaged: true };
  if (error instanceof Problem) return { unreadable: error.message };
  const { code } = asObject(error);
  if (code === 'encrypted') return { unreadable: PROTECTED };
  return code === 'resourceLimit' || error instanceof RangeError ? { unreadable: TOO_DEEP } : {};
}
