import { randomUUID } from 'node:crypto';
import { rename, rm } from 'node:fs/promises';

/** Has `write` fill a file beside `path`, so that a failure leaves nothing that could be taken for the whole. */
export async function writeWhole(path: string, write: (partial: string) => Promise<void>): Promise<void> {
  const partial = `${path}.${randomUUID().slice(0, 8)}.part`;
  try {
    await write(partial);
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}
