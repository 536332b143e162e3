import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../e2e/support/core.ts';
import { Blobs } from './blobs';

test.each([10, 160_000])('a text of %i characters comes back whole, until it is damaged', async (length) => {
  const blobs = new Blobs(temporaryFolder());
  const text = '😀'.repeat(length);
  const id = await blobs.put(crypto.randomUUID(), text);
  expect(blobs.read(id).equals(Buffer.from(text))).toBe(true);

  writeFileSync(blobs.path(id), 'Something else');
  expect(() => blobs.read(id)).toThrow('missing or damaged');
});
