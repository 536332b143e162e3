import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut } from './layout';

test('a long screenshot is cut at full size, and a photo or a phone’s screen is shrunk whole', () => {
  expect(layOut(1200, 14_000, 20)).toMatchObject({ scale: 1, regions: { length: 8 } });
  expect(layOut(4000, 3000, 20)).toEqual({
    scale: 0.5,
    regions: [{ x: 0, y: 0, width: 4000, height: 3000 }],
  });
  expect(layOut(1170, 2532, 20).regions).toHaveLength(1);
  expect(layOut(9000, 300, 20).regions.at(-1)).toMatchObject({ y: 0, height: 300 });
});

test('the parts cover all of any image, and each fits', () => {
  const side = fc.integer({ min: 1, max: 60_000 });
  fc.assert(
    fc.property(side, side, fc.integer({ min: 1, max: 20 }), (a, b, most) => {
      const { regions, scale } = layOut(Math.min(a, b), Math.max(a, b), most);
      let covered = 0;
      for (const { y, width, height } of regions) {
        expect(y).toBeLessThanOrEqual(covered);
        expect(Math.round(Math.max(width, height) * scale)).toBeLessThanOrEqual(2000);
        covered = y + height;
      }
      expect([covered, regions.length <= most]).toEqual([Math.max(a, b), true]);
    }),
  );
});
