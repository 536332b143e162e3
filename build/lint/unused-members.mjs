// Stands in for typescript-eslint's `no-unused-destructure-type-properties`, which oxlint lacks.
import { relative } from 'node:path';
import ts from 'typescript';
import { root } from '../setup/shell.mjs';

/**
 * Finds the `b` of `({ a }: { a: string; b: string })`.
 * @param {ts.SourceFile} source
 * @returns {string[]}
 */
export function unusedMembers(source) {
  /** @type {string[]} */
  const problems = [];
  /**
   * @param {ts.BindingName} pattern
   * @param {ts.TypeNode | undefined} type
   */
  const check = (pattern, type) => {
    if (!type || !ts.isTypeLiteralNode(type) || !ts.isObjectBindingPattern(pattern)) return;
    if (pattern.elements.some(({ dotDotDotToken }) => dotDotDotToken)) return;
    for (const member of type.members) {
      if (!member.name || !ts.isIdentifier(member.name)) continue;
      const key = member.name.text;
      const taken = pattern.elements.find(
        ({ propertyName, name }) => (propertyName ?? name).getText(source) === key,
      );
      if (!taken) {
        const { line } = source.getLineAndCharacterOfPosition(member.getStart(source));
        problems.push(
          `${relative(root, source.fileName)}:${line + 1}: \`${key}\` is declared, but never destructured.`,
        );
      } else if (ts.isPropertySignature(member)) check(taken.name, member.type);
    }
  };
  /** @param {ts.Node} node */
  const visit = (node) => {
    if (ts.isParameter(node) || ts.isVariableDeclaration(node)) check(node.name, node.type);
    ts.forEachChild(node, visit);
  };
  visit(source);
  return problems;
}
