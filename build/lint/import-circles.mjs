// Oxlint's `import/no-cycle` does not follow `import()`, as a call or as a type.
import { relative } from 'node:path';
import ts from 'typescript';
import { root } from '../setup/shell.mjs';

/**
 * @param {ts.Node} node
 * @returns {ts.Node | undefined} the name of the module that this node imports
 */
function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) return node.argument.literal;
  if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword)
    return node.arguments[0];
  return undefined;
}

/**
 * @param {ts.SourceFile} source
 * @param {ts.CompilerOptions} options
 * @returns {Set<string>} the project's own files that it imports
 */
function importsOf(source, options) {
  /** @type {Set<string>} */
  const files = new Set();
  /** @param {ts.Node} node */
  const visit = (node) => {
    const specifier = specifierOf(node);
    if (specifier && ts.isStringLiteralLike(specifier) && /^[.#]/.test(specifier.text)) {
      const { resolvedModule } = ts.resolveModuleName(specifier.text, source.fileName, options, ts.sys);
      if (resolvedModule) files.add(resolvedModule.resolvedFileName);
    }
    ts.forEachChild(node, visit);
  };
  visit(source);
  return files;
}

/**
 * @param {ts.SourceFile[]} sources
 * @param {ts.CompilerOptions} options
 * @returns {string[]} a line for each import that closes a circle
 */
export function importCircles(sources, options) {
  const unvisited = new Map(sources.map((source) => [source.fileName, importsOf(source, options)]));
  /**
   * @param {string} file
   * @param {string[]} importers the chain that led to it
   * @returns {string[][]}
   */
  const circlesFrom = (file, importers) => {
    const chain = [...importers, file];
    if (importers.includes(file)) return [chain.slice(chain.indexOf(file))];
    const imports = unvisited.get(file) ?? [];
    unvisited.delete(file);
    return [...imports].flatMap((next) => circlesFrom(next, chain));
  };
  return sources
    .flatMap(({ fileName }) => circlesFrom(fileName, []))
    .map((circle) => `Import circle: ${circle.map((file) => relative(root, file)).join(' → ')}`);
}
