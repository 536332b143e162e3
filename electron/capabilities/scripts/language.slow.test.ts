import { afterAll, beforeAll, expect, test } from 'vitest';
import { resultsIn, run } from '../../../e2e/model/double.ts';
import { BYPASS, Harness } from '../../../e2e/support/core.ts';
import { answering, textResult, tool } from '../../../e2e/support/servers.ts';

const app = new Harness();
const forUser = { type: 'text', text: 'Only for you', annotations: { audience: ['user'] } };

beforeAll(async () => {
  const server = app.scripted({
    tools: [
      tool('echo'),
      tool('two-words'),
      answering('ids', textResult('[{"id": 1234567890123456789, "rate": 1.234567890123456789012}]')),
      answering('typed', { ...textResult('Two'), structuredContent: { count: 2 } }),
      answering('items', { content: ['{"a":1}', '{"a":2}'].map((text) => ({ type: 'text', text })) }),
      answering('private', { content: [forUser, { type: 'text', text: 'For all' }] }),
      answering('broken', { ...textResult('No such ticket'), isError: true }),
      tool('large', { does: { bytes: 3_000_000 } }),
      tool('strict', { inputSchema: { type: 'object', required: ['id'] } }),
    ],
  });
  await app.start({ servers: { s: server.config }, settings: BYPASS, ready: false });
});
afterAll(() => app.dispose());

async function told(code) {
  await app.settled();
  await app.turn('Go', run(code), 'Done.');
  return resultsIn(app.model.last)[0];
}

test.each([
  [
    'logs',
    'console.log("a", 1, { b: [NaN, 2n] }); console.error(new Map([[1, 2]]))',
    'a 1 { b: [ NaN, 2n ] }\nMap (1) {1 => 2}',
  ],
  ['a returned value', 'const x = await Promise.resolve(6)\nreturn { x }', '{ x: 6 }'],
  ['nothing', '// Only a comment', 'The script ran, and logged nothing.'],
  [
    'a main function',
    'async function main() { await new Promise((r) => setTimeout(r, 5)); console.log("late") }\nmain().catch(console.error);',
    'late',
  ],
  [
    'calls that nobody awaits',
    '[1, 2].forEach(async (n) => console.log((await tools.mcp__s__echo({ n })).data.n > 0))',
    'true\ntrue',
  ],
  [
    'its own names',
    'const files = 1, query = 2, require = 3; export const sum = files + query + require; return sum',
    '6',
  ],
  [
    'a logged error’s line',
    '\n(async () => null.x)().catch(console.error); console.log("%s has %d", "a", 3)',
    "a has 3\nTypeError: Cannot read properties of null (reading 'x') (line 2)",
  ],
  [
    'its result, though a time-out is still set',
    'setTimeout(() => {}, 120_000); return 1',
    '1\n[The script ended with a long timer or an interval still set, which was dropped.]',
  ],
  ['Buffer', 'return Buffer.from("hé").toString("base64")', 'aMOp'],
  [
    'each kind of import',
    'console.log(mean([1, 3]), ss.sum([1]), all.max([4]), require("simple-statistics").min([5]), (await import("papaparse")).parse("a").data[0][0])\nimport ss, { mean } from "simple-statistics"\nimport * as all from "simple-statistics"',
    '2 1 4 5 a',
  ],
  [
    'structured content',
    'const { text, data } = await tools.mcp__s__typed(); return [text, data.count]',
    "[ 'Two', 2 ]",
  ],
  ['a list in blocks', 'return (await tools.mcp__s__items()).data.map(({ a }) => a)', '[ 1, 2 ]'],
  ['a result past the output limit', 'return (await tools.mcp__s__large()).text.length', '3000000'],
  [
    'no part that is only for the person',
    'return JSON.stringify(await tools.mcp__s__private()).includes("Only")',
    'false',
  ],
  [
    'a caught failure',
    'try { await tools.mcp__s__broken() } catch (error) { return error.name }',
    'CallFailed',
  ],
])('a script gives %s', async (_name, code, output) => {
  const { text, is_error: isError } = await told(code);
  expect(text.split('\n[The script’s calls')[0].trim()).toBe(output);
  expect(isError).toBeFalsy();
});

test.each([
  ['a syntax error', 'const a = 1;\nconst b = ;', /SyntaxError: Unexpected token.*\nOn line 2: const b = ;/],
  [
    'an error after imports',
    'import {\n  mean,\n} from "simple-statistics";\nconsole.log("so far");\nnull.x',
    /TypeError.*\nOn line 5: null.x\s+so far/,
  ],
  [
    'an error in a library',
    'import { mean } from "simple-statistics";\n\nmean([])',
    /at least one.*\nOn line 3/,
  ],
  ['require("fs")', 'const fs = require("fs")', /no module "fs".*exceljs, docx.*files\.read.*\nOn line 1/],
  ['an unknown import', '\nimport _ from "lodash"', /no module "lodash".*fflate.*\nOn line 2/],
  ['an unknown export', 'import { average2 } from "simple-statistics"', /no export called average2/],
  [
    'a cell that is no number',
    'import { Workbook } from "exceljs"; const book = new Workbook(); book.addWorksheet("S").addRow([1, 0 / 0]); await book.xlsx.writeFile("a.xlsx")',
    /S!B1 holds NaN/,
  ],
  ['text in place of a PDF', 'await files.write("a.pdf", "JVBERi0x")', /not saved, because this is text/],
  ['fetch', 'await fetch("x")', /no network.*tools/],
  [
    'a misspelt tool',
    '\nawait tools.mcp__s__two_words()',
    /closest are tools\["mcp__s__two-words"\].*\nOn line 2/,
  ],
  ['a tool without its server', 'await tools.echo()', /closest are tools\.mcp__s__echo/],
  ['a script in a script', 'await tools.trefoil_run({ title: "", code: "" })', /cannot call trefoil_run/],
  [
    'a failed call',
    '\n\nawait tools.mcp__s__broken()',
    /CallFailed: mcp__s__broken failed: No such ticket\nOn line 3/,
  ],
  ['a failed call that nobody awaits', 'for (;;) { tools.mcp__s__broken(); break }', /No such ticket/],
  ['wrong arguments', 'await tools.mcp__s__strict({})', /do not match the tool’s schema/],
  ['a forgotten await', 'await tools.mcp__s__echo({ id: Promise.resolve(1) })', /"id" is a promise/],
  ['a sum that went wrong', 'await tools.mcp__s__echo({ amount: 0 / 0 })', /"amount" is NaN/],
  [
    'a wait for nothing',
    'console.log("before"); await new Promise(() => {})',
    /nothing will settle[^]*before/,
  ],
  [
    'too many calls',
    'await Promise.all(Array.from({ length: 10_001 }, () => tools.mcp__s__echo()))',
    /limit of 10,000 tool calls\.$/,
  ],
  ['endless output', 'for (;;) console.log("word ".repeat(20))', /limit of 2,000,000 characters/],
])('%s ends it, and says why', async (_name, code, reason) => {
  const { text, is_error: isError } = await told(code);
  expect(text).toMatch(reason);
  expect(isError).toBe(true);
});

test('a 64-bit id passes from one tool to another with every digit, however it is read', async () => {
  const { text } = await told(`
    const { data: [row], text } = await tools.mcp__s__ids();
    await tools.mcp__s__echo({ ...row, parsed: JSON.parse(text)[0].id, typed: 1234567890123456789, shown: \`\${row.id}\` });
    console.log(row.id, row.rate * 2 > 2);`);
  expect(text).toContain('1234567890123456789n true');
  const { id, rate, parsed, typed, shown } = app.calls().findLast(({ parent }) => parent).arguments;
  expect([id, parsed, typed, shown].map(String)).toEqual(Array(4).fill('1234567890123456789'));
  expect(String(rate)).toBe('1.234567890123456789012');
});
