import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareLines } from '#shared/text/difference';
import { rowsOf } from '../difference/rows';
import { readUnified } from '../difference/unified';
import { outline } from './outline';

const marks = (rows) =>
  rows.flat().flatMap(({ pieces = [] }) => pieces.filter((piece) => piece.marked).map(({ text }) => text));

test.each([
  ['oldText', 'newText'],
  ['old_string', 'new_string'],
  ['old_str', 'new_str'],
  ['search', 'replace'],
  ['find', 'replace_with'],
  ['before', 'after'],
  ['text_before', 'text_after'],
  ['originalCode', 'updatedCode'],
])('%s and %s are a pair at any depth, and hide nothing beside them', (old, fresh) => {
  const [edits] = outline({ edits: [{ [fresh]: 'a - b', [old]: 'a + b', all: true }] });
  const [all, pair] = edits.items[0].items;
  expect(all).toMatchObject({ name: 'all', text: 'true' });
  expect(pair.name).toBe(`${old} → ${fresh}`);
  expect(marks(pair.rows)).toEqual(['+', '-']);
});

test.each([
  { before: '2025-02-01', after: '2025-01-01' },
  { oldPath: '/a', newPath: '/b' },
  { oldText: 'a', newText: null },
  { search: 'a', replace: true },
])('%j is no pair', (values) => {
  expect(outline(values).map(({ name }) => name)).toEqual(Object.keys(values));
});

test('a language comes from the path or the name', () => {
  const languages = (values) => outline(values).map(({ language }) => language);
  expect(languages({ path: '/a/b.py', content: 'a\nb' })).toEqual([undefined, 'py']);
  expect(languages({ command: 'ls', query: 'SELECT 1', searchQuery: 'cats' })).toEqual([
    'sh',
    'sql',
    undefined,
  ]);
});

test('both texts can be read back from the rows, whether or not there was time to compare them', () => {
  const text = fc
    .array(fc.constantFrom('a', 'b', ' ', '\t', '\n', '\n', '\r', '😀', '\u200b'), { maxLength: 60 })
    .map((all) => `${all.join('')}.`);
  fc.assert(
    fc.property(text, text, fc.constantFrom(0, Infinity), (before, after, deadline) => {
      const lines = rowsOf(compareLines(before, after, deadline), deadline).flat();
      const without = (side) =>
        lines
          .filter(({ change }) => change !== side)
          .map((line) => line.pieces?.map((piece) => piece.text).join('') ?? line.text)
          .join('\n');
      expect([without('added'), without('removed')]).toEqual([before, after]);
    }),
  );
});

test('a lost last line break is a change', () => {
  expect(compareLines('a\n', 'a', Infinity).at(-1)).toEqual({ change: 'removed', text: '' });
});

test('huge texts with nothing in common are both shown', () => {
  const lines = (word) => Array.from({ length: 100_000 }, (_, n) => `${word} ${n}`).join('\n');
  expect(outline({ old: lines('a'), new: lines('b') })[0].rows).toHaveLength(200_000);
});

test('a unified diff is read by its counts, fenced or not', () => {
  const diff =
    '--- a\n+++ b\n@@ -1,2 +1,2 @@\n same\n--- one\n\\ No newline at end of file\n+-- two\n- a list\n';
  const lines = readUnified(diff);
  expect(lines.map(({ change }) => change).join(' ')).toBe('note note gap same removed note added note');
  expect(marks(rowsOf(lines, Infinity))).toEqual(['one', 'two']);
  expect(readUnified(`\`\`\`\`diff\n${diff}\`\`\`\`\n\n`)).toEqual(lines);
  expect(readUnified('- a list\n+ of things')).toBeUndefined();
});
