import { expect, test } from 'vitest';
import { previewOf } from './call-words';

test('a failed command is previewed by its failure, and any other text from its start', () => {
  const notices = 'npm notice\nnpm notice New major version of npm available!\nnpm notice\n';
  expect(previewOf(`${notices}> node --test\n✖ adds up\nAssertionError: 3 !== 4\n${notices}`)).toBe(
    '✖ adds up\nAssertionError: 3 !== 4',
  );
  for (const text of ['The ticket is closed.\nThe error was noted.', 'One\nTwo\nThree\nFour'])
    expect(previewOf(text)).toBe(text);
});
