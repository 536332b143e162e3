import { expect, test } from 'vitest';
import { ruleInWords } from './rule-words';

test.each([
  ['allow', 'mcp__fs', 'fs', 'Run its tools without asking.'],
  [
    'allow',
    'mcp__fs__edit(path:/home/me/src/**)',
    'fs',
    'Run edit without asking, if path is in /home/me/src.',
  ],
  [
    'allow',
    'mcp__fs__old__run(command:npm test)',
    'fs__old',
    'Run run without asking, if command is npm test.',
  ],
  [
    'ask',
    'mcp__fs__write*(path:*.env)',
    'fs',
    'Always ask before running the tools that match write*, if path matches *.env.',
  ],
  ['deny', '*', 'Every server', 'Never run its tools.'],
  ['deny', 'trefoil_run', 'Trefoil’s own tools', 'Never run trefoil_run.'],
  ['deny', 'mcp__gone__a', 'Other rules', 'Never run mcp__gone__a.'],
])('%s %s reads as a sentence', (list, rule, group, sentence) => {
  expect(ruleInWords(list, rule, ['fs', 'fs__old'])).toEqual({ group, sentence });
});
