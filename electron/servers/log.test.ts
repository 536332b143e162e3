import { expect, test } from 'vitest';
import { ServerLog } from './log';

test('the log is bounded, and masks a secret as it is, in JSON and in a URL', () => {
  const log = new ServerLog();
  log.hide(['pa"ss word']);
  for (let line = 0; line < 5_000; line++) log.add('stderr', 'x'.repeat(line));
  log.add('stderr', 'pa"ss word, pa\\"ss word, pa%22ss%20word');
  expect(log.lines).toHaveLength(1_000);
  expect(Math.max(...log.lines.map(({ text }) => text.length))).toBe(2_000);
  expect(log.lines.at(-1).text).toBe('••••, ••••, ••••');
});
