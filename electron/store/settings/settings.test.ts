import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openStore, temporaryFolder } from '../../../e2e/support/core.ts';
import { Settings } from './settings';

function open(content, env = {}) {
  const home = temporaryFolder();
  const store = openStore(home);
  writeFileSync(join(home, 'settings.json'), content);
  return new Settings(home, store, env);
}

const CLEAN = '{"permissions": {"deny": ["mcp__a"]}}';

test.each([
  ['a byte-order mark', `\ufeff${CLEAN}`],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['comments, trailing commas and CRLF', '// mine\r\n{"permissions": {"deny": ["mcp__a",], /* none */},}'],
  ['one rule with no list', '{"permissions": {"deny": " mcp__a ", "allow": null}}'],
])('a file with %s reads like a clean one', (_what, content) => {
  expect(open(content).value).toEqual(open(CLEAN).value);
});

test.each([
  ['{\n  "model": "a"\n  "folders": []\n}', 'line 3, column 3: a comma is missing'],
  ['{“model”: "a"}', 'curly quote'],
  ['{"folders": ["C:\\Users"]}', 'backslash must be written twice'],
  ['{"permissions": {"deny": ["mcp__a"], "deny": []}}', '"deny" appears twice'],
  ['{"permissions": {"Deny": []}}', 'Did you mean "deny"'],
  ['{"deny": []}', 'belongs inside "permissions"'],
  ['{"permissions": {"defaultMode": "yolo"}}', '"permissions.defaultMode" must be one of'],
  ['[]', 'one object'],
])('%s is explained, leaves the last good values, and is never overwritten', (content, problem) => {
  const settings = open(CLEAN);
  writeFileSync(settings.path, content);
  expect(() => settings.addTo(['folders'], '/a')).toThrow(problem);
  expect(settings.value.permissions.deny).toEqual(['mcp__a']);
  expect(readFileSync(settings.path, 'utf8')).toBe(content);
});

test('saving keeps comments and unknown keys', () => {
  const settings = open(
    '{\n  // top\n  "theme": "mine",\n  "permissions": {\n    "allow": [\n      // why a\n      "mcp__a",\n      "mcp__b",\n      // why c\n      "mcp__c"\n    ]\n  }\n}',
  );
  settings.addTo(['permissions', 'allow'], 'mcp__d');
  settings.removeFrom(['permissions', 'allow'], 'mcp__b');
  settings.removeFrom(['permissions', 'allow'], 'mcp__d');
  expect(settings.value.permissions.allow).toEqual(['mcp__a', 'mcp__c']);
  expect(readFileSync(settings.path, 'utf8')).toMatch(/top[^]*"theme": "mine"[^]*why a[^]*why c/);
});

test.each([
  '{"folders":["/a","/b"]}',
  '{"folders":["/b"]}',
  '{"folders":["/b",]}',
  '{"folders":["/b","/a","/b" /* , */ ,],}',
  '{"folders":"/b"}',
])('an item can be removed from %s', (content) => {
  const settings = open(content);
  settings.removeFrom(['folders'], '/b');
  expect([settings.problem, settings.value.folders]).toEqual([
    undefined,
    content.includes('/a') ? ['/a'] : [],
  ]);
});

test('the environment wins over the file, unless it cannot be read', () => {
  const content = '{"maxMcpOutputTokens": 500}';
  expect(open(content, { MAX_MCP_OUTPUT_TOKENS: '50,000' }).outputTokens).toBe(50_000);
  expect(open(content, { MAX_MCP_OUTPUT_TOKENS: 'lots' })).toMatchObject({
    outputTokens: 500,
    problems: [expect.stringContaining('“lots”')],
  });
});
