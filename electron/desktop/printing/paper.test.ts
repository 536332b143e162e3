import { expect, test } from 'vitest';
import { paperFor } from './paper';

test.each([
  ['US', {}, 'Letter'],
  ['DE', {}, 'A4'],
  ['', {}, 'A4'],
  ['US', { LC_PAPER: 'de_DE.UTF-8' }, 'A4'],
  ['CA', { LC_ALL: 'C.UTF-8' }, 'Letter'],
])('the paper in %j with %j is %s', (country, environment, paper) => {
  expect(paperFor(country, environment)).toBe(paper);
});
