import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { NODE } from '../../../e2e/support/servers.ts';
import { lastWords } from './last-words';

const shown = (output) => lastWords(output.split('\n').filter(Boolean));

test.each([
  ['throw new Error("No token")', /^Error: No token\n {4}at .*$/],
  ['require("not-installed")', /^Error: Cannot find module 'not-installed'/],
  ['Promise.reject(new TypeError("No token"))', /^TypeError: No token/],
  ['\nlet = = 1', /^\[eval\]:2\n.*SyntaxError/s],
  ['throw "No token"', /^No token$/],
  ['throw new Error("Outer", { cause: new Error("Inner") })', /^Error: Outer.*Error: Inner/s],
  [
    'throw Object.assign(new Error("Bad"), { data: "why", more: Array(90).fill({ a: 1 }) })',
    /^Error: Bad.*data: 'why'/s,
  ],
  [
    'console.error("Hello"); console.error("Fatal:", new Error("One\\ntwo")); process.exit(1)',
    /^Fatal: Error: One\ntwo/,
  ],
])('Node’s output for %s is shown from the error’s own line', (script, expected) => {
  expect(shown(spawnSync(NODE, ['-e', script], { encoding: 'utf8' }).stderr)).toMatch(expected);
});

test('Python’s error is shown from its own line, when it is long or in a group', () => {
  const frame =
    'Traceback (most recent call last):\n  File "s.py", line 3, in <module>\n    main()\n    ^^^^^^\n';
  const long = `config.Invalid: 9 settings are missing${'\nname\n  Field required'.repeat(9)}`;
  expect(shown(frame + long)).toBe(long);
  const group = `  | ExceptionGroup: unhandled errors (1 sub-exception)
  +-+---------------- 1 ----------------
    | Traceback (most recent call last):
    |   File "s.py", line 2, in run
    |     os.environ["TOKEN"]
    | KeyError: 'TOKEN'
    +------------------------------------`;
  expect(shown(group)).toBe("    | KeyError: 'TOKEN'");
});
