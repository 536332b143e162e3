import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonText, nestsDeeperThan, withinSafeDepth } from './json-depth';

const nested = (depth, inner) => `${'{"a":['.repeat(depth)}${inner}${']}'.repeat(depth)}`;

test('any value, at any depth, is written as JSON.stringify would write it', () => {
  fc.assert(
    fc.property(fc.json(), fc.constantFrom(0, 200, 20_000), (json, depth) => {
      const text = nested(depth, JSON.stringify(JSON.parse(json)));
      expect(jsonText(JSON.parse(text)) === text).toBe(true);
    }),
    { seed: 3, numRuns: 40 },
  );
});

test('only what lies too deep becomes text, and nothing is dropped', () => {
  const shallow = JSON.parse(nested(100, '1'));
  expect(withinSafeDepth(shallow)).toBe(shallow);
  const cut = withinSafeDepth({ near: 1, far: JSON.parse(nested(5_000, '"kept"')) });
  expect([cut.near, nestsDeeperThan(cut, 250), JSON.stringify(cut).includes('kept')]).toEqual([
    1,
    false,
    true,
  ]);
});
