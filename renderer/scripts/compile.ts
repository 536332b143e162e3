// Turns a module into the body of a function, with every line where it was. A real module could not `return`, and a
// worker has no import maps.
import {
  type ExportAllDeclaration,
  type ExportDefaultDeclaration,
  type ExportNamedDeclaration,
  type ImportDeclaration,
  type Literal,
  type Node,
  parse,
  type Pattern,
  type Program,
  type Token,
  tokTypes,
} from 'acorn';
import { SourceError } from './errors';
import { isTooLong } from './numbers';

/** The name under which compiled code finds its `Links`. */
export const LINKS = '$trefoil';

export interface Links {
  /** A module that has been loaded. Throws if it lacks one of the `names`. */
  imported: (specifier: string, names: string[], line?: number) => unknown;
  module: { exports: object };
  load: (specifier: unknown) => Promise<unknown>;
  /** Takes the value of a statement at the top level. If that is a promise, the script waits for it. */
  started: (value: unknown) => void;
}

export interface Compiled {
  body: string;
  /** What it imports or requires by a plain name. `require` cannot wait, so these are loaded first. */
  specifiers: string[];
}

type Edit = [start: number, end: number, text: string];

const nameOf = (node: Literal | { name: string }): string =>
  'name' in node ? node.name : String(node.value);

function parsed(code: string, tokens: Token[]): Program {
  try {
    return parse(code, {
      ecmaVersion: 'latest',
      sourceType: 'module',
      allowReturnOutsideFunction: true,
      locations: true,
      onToken: tokens,
    });
  } catch (error) {
    const { message, loc } = error as SyntaxError & { loc?: { line: number } };
    throw new SourceError('SyntaxError', message, loc?.line);
  }
}

function declarationsFor({ source, specifiers, loc }: ImportDeclaration): string {
  const names = specifiers.flatMap((one) => (one.type === 'ImportSpecifier' ? nameOf(one.imported) : []));
  const module = `${LINKS}.imported(${JSON.stringify(source.value)}, ${JSON.stringify(names)}, ${loc?.start.line ?? 1})`;
  const declarations = specifiers.map((one) => {
    if (one.type === 'ImportNamespaceSpecifier') return `const ${one.local.name} = ${module};`;
    const name = one.type === 'ImportSpecifier' ? nameOf(one.imported) : 'default';
    return `const ${one.local.name} = ${module}[${JSON.stringify(name)}];`;
  });
  return declarations.join('') || `${module};`;
}

function namesIn(pattern: Pattern | null): string[] {
  if (pattern?.type === 'Identifier') return [pattern.name];
  if (pattern?.type === 'ArrayPattern') return pattern.elements.flatMap(namesIn);
  if (pattern?.type === 'ObjectPattern')
    return pattern.properties.flatMap((one) => namesIn(one.type === 'Property' ? one.value : one));
  if (pattern?.type === 'RestElement') return namesIn(pattern.argument);
  return pattern?.type === 'AssignmentPattern' ? namesIn(pattern.left) : [];
}

/** What takes the word `export` away, and the members that the module's exports get at its end. */
function exportOf(statement: ExportAllDeclaration | ExportNamedDeclaration | ExportDefaultDeclaration): {
  edit: Edit;
  exported: string[];
} {
  const { start, end } = statement;
  if (statement.type === 'ExportDefaultDeclaration') {
    const { declaration } = statement;
    const name = declaration.type.endsWith('Declaration') && 'id' in declaration && declaration.id?.name;
    return {
      edit: [start, declaration.start, name ? ';' : `;${LINKS}.module.exports.default = `],
      exported: name ? [`default: ${name}`] : [],
    };
  }
  const from = statement.source && `${LINKS}.imported(${JSON.stringify(statement.source.value)}, [])`;
  const key = (node: Literal | { name: string }): string => JSON.stringify(nameOf(node));
  if (statement.type === 'ExportAllDeclaration')
    return {
      edit: [start, end, ';'],
      exported: [`${statement.exported ? `${key(statement.exported)}: ` : '...'}${from ?? ''}`],
    };
  const { declaration, specifiers } = statement;
  const declared =
    declaration?.type === 'VariableDeclaration'
      ? declaration.declarations.flatMap(({ id }) => namesIn(id))
      : namesIn(declaration?.id ?? null);
  const listed = specifiers.map(
    ({ local, exported }) => `${key(exported)}: ${from ? `${from}[${key(local)}]` : nameOf(local)}`,
  );
  return { edit: [start, declaration?.start ?? end, ';'], exported: [...declared, ...listed] };
}

function applied(code: string, edits: Edit[]): string {
  let [body, copied] = ['', 0];
  for (const [start, end, text] of edits.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])) {
    body += code.slice(copied, start) + text + code.slice(start, end).replace(/./g, '');
    copied = end;
  }
  return body + code.slice(copied);
}

export function compile(code: string): Compiled {
  const tokens: Token[] = [];
  const { body: statements } = parsed(code, tokens);
  const textOf = (node?: Pick<Node, 'start' | 'end'>): string =>
    node ? code.slice(node.start, node.end) : '';
  const edits: Edit[] = code.startsWith('#!') ? [[0, 0, '//']] : [];
  const imports = statements.filter((statement) => statement.type === 'ImportDeclaration');
  const specifiers = imports.map(({ source }) => String(source.value));
  const exported: string[] = [];

  for (const statement of statements) {
    const { type, start, end } = statement;
    if (type === 'ImportDeclaration') edits.push([start, end, ';']);
    if (
      type === 'ExportAllDeclaration' ||
      type === 'ExportNamedDeclaration' ||
      type === 'ExportDefaultDeclaration'
    ) {
      const { edit, exported: more } = exportOf(statement);
      edits.push(edit);
      exported.push(...more);
      if ('source' in statement && statement.source) specifiers.push(String(statement.source.value));
    }
    if (type !== 'ExpressionStatement') continue;
    const last = code[end - 1] === ';' ? end - 1 : end;
    edits.push([start, start, `${LINKS}.started((`], [last, last, '));']);
  }
  for (const [at, token] of tokens.entries()) {
    const [before, next, argument] = [tokens[at - 1], tokens[at + 1], tokens[at + 2]];
    const isCalled = next?.type === tokTypes.parenL && before?.type !== tokTypes.dot;
    if (token.type === tokTypes._import && isCalled) edits.push([token.start, token.end, `${LINKS}.load`]);
    if (isCalled && textOf(token) === 'require' && argument?.type === tokTypes.string)
      specifiers.push(textOf(argument).slice(1, -1));
    if (token.type === tokTypes.num && isTooLong(textOf(token)))
      edits.push([token.start, token.end, `${textOf(token)}n`]);
  }
  const body = `${imports.map(declarationsFor).join('')}${applied(code, edits)}\n;Object.assign(${LINKS}.module.exports, {${exported.join()}});`;
  return { body, specifiers };
}
