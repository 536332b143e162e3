import { expect, test } from 'vitest';
import { withDoubleDollars } from './maths-notation';

test.each([
  ['So $x^2$, and \\(y\\).', 'So $$x^2$$, and $$y$$.'],
  ['\\[\na = b\n\\]', '$$\na = b\n$$'],
  ['$$a$$', '$$\na\n$$'],
  ['- one\n  $$a$$', '- one\n  $$\n  a\n  $$'],
])('%j is maths', (given, rewritten) => expect(withDoubleDollars(given)).toBe(rewritten));

test.each([
  '$5 or $10',
  '$5-$10',
  'US$5 and A$7',
  '$HOME/$USER',
  '$a:${b}',
  '`$x$`',
  '```sh\necho\necho $x$\n```',
  '```\n$x$',
  '\\$x$',
  'see \\[1\\] here',
  '$$a$$ and $$b$$',
])('%j stays as it is', (text) => expect(withDoubleDollars(text)).toBe(text));
