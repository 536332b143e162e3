import { expect, test } from 'vitest';
import { titleOf } from './titles';

test.each([
  ['Hi! Can you plan a trip to Lisbon? I have four days.', 'Hi! Can you plan a trip to Lisbon?'],
  ['## Why does `parse()` throw\n\n```js\nparse()\n```', 'Why does parse() throw'],
  [
    'Compare the budget of last year with this one, line by line, and say what changed',
    'Compare the budget of last year with this one, line by…',
  ],
  ['Open notes.md and version 1.2 of it', 'Open notes.md and version 1.2 of it'],
  ['東京で三日間過ごす予定を立ててください。予算は十万円です。', '東京で三日間過ごす予定を立ててください。'],
  ['', 'photo.png'],
])('%j is titled %j', (text, title) => {
  expect(titleOf({ kind: 'user', text, attachments: [{ name: 'photo.png' }] })).toBe(title);
});
