import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toolAlias } from './alias';

test('ordinary names stay readable', () => {
  expect(toolAlias('my-files', 'read_file')).toBe('mcp__my-files__read_file');
  expect(toolAlias('My Company (staging) 検索', 'admin.users.list')).toMatch(
    /^mcp__My_Company_staging__admin_users_list_[0-9a-f]{12}$/,
  );
});

test('names that would read alike get different aliases, even on purpose', () => {
  const hashed = toolAlias('a__b', 'c');
  const pairs = [
    ['a', 'b__c'],
    ['a__b', 'c'],
    ['a_', '_b__c'],
    ['a', 'b.c'],
    ['a', 'b_c'],
    hashed.slice(5).split('__'),
  ];
  expect(new Set(pairs.map(([server, tool]) => toolAlias(server, tool))).size).toBe(pairs.length);
});

test('any names give valid aliases, and no two tools share one', () => {
  const name = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 150, size: 'max' }),
    fc.stringMatching(/^[ab_.]{1,5}$/),
  );
  fc.assert(
    fc.property(
      fc.uniqueArray(fc.tuple(name, name), {
        minLength: 1,
        maxLength: 40,
        selector: (pair) => JSON.stringify(pair),
      }),
      (pairs) => {
        const aliases = pairs.map(([server, tool]) => toolAlias(server, tool));
        for (const alias of aliases) expect(alias).toMatch(/^mcp__[\w-]{1,59}$/);
        expect(new Set(aliases).size).toBe(pairs.length);
      },
    ),
    { seed: 6, numRuns: 300 },
  );
});
