// Runs the rules that oxlint lacks, on every source but the tests.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { root } from '../setup/shell.mjs';
import { importCircles } from './import-circles.mjs';
import { unusedMembers } from './unused-members.mjs';

/** @type {unknown} */
const tsconfig = JSON.parse(readFileSync(join(root, 'tsconfig.json'), 'utf8'));
const { fileNames, options } = ts.parseJsonConfigFileContent(tsconfig, ts.sys, root);
const sources = fileNames.map((file) =>
  ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest),
);

const problems = [...importCircles(sources, options), ...sources.flatMap(unusedMembers)];
for (const problem of problems) console.error(problem);
if (problems.length > 0) process.exitCode = 1;
