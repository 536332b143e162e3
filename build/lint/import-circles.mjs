// Fails if the sources' imports form a circle. Oxlint's own rule for that does not follow `import()`.
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import ts from 'typescript';
import { root } from '../setup/shell.mjs';

/** @type {unknown} */
const tsconfig = JSON.parse(readFileSync(join(root, 'tsconfig.json'), 'utf8'));
const { fileNames, options } = ts.parseJsonConfigFileContent(tsconfig, ts.sys, root);
const unvisited = new Set(fileNames);

/**
 * @param {string} file
 * @param {string[]} importers the chain that led to it
 * @returns {void}
 */
function visit(file, importers) {
  const chain = [...importers, file];
  if (importers.includes(file)) {
    const circle = chain.slice(chain.indexOf(file)).map((path) => relative(root, path));
    console.error(`Import circle: ${circle.join(' → ')}`);
    process.exitCode = 1;
  }
  if (!unvisited.delete(file)) return;
  for (const { fileName } of ts.preProcessFile(readFileSync(file, 'utf8')).importedFiles) {
    const target =
      /^[.#]/.test(fileName) && ts.resolveModuleName(fileName, file, options, ts.sys).resolvedModule;
    if (target) visit(target.resolvedFileName, chain);
  }
}

for (const file of fileNames) visit(file, []);
