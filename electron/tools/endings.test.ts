import { expect, test } from 'vitest';
import { denied } from './endings';

test('a denial speaks of the user to Claude, and to the person on screen', () => {
  const { outcome } = denied({ by: 'person' }, 'The user is wrong');
  expect(outcome.blocks[0].text).toBe(
    'The user denied this call, and it did not run. They said: The user is wrong',
  );
  expect(outcome.parts[0].text).toBe('You denied this call, and it did not run. You said: The user is wrong');
});
