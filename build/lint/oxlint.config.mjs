import { basename } from 'node:path';
import { root } from '../setup/shell.mjs';
import { HOOKS, RECOMMENDED, STRICT } from './rules.mjs';

/**
 * Oxlint matches a file outside this folder by its absolute path, so a pattern starts at the repository's name.
 * @param {string[]} patterns relative to the repository
 * @returns {string[]}
 */
function inRepository(...patterns) {
  const name = basename(root).replace(/[[\]{}!]/g, '?');
  return patterns.map((pattern) => `**/${name}/${pattern}`);
}

const TESTS = inRepository('**/*.test.ts', 'e2e/**');

/** Where a server's or Claude's values pass, whose numbers the built-in JSON functions would round. */
const EXACT_JSON = inRepository(
  'electron/{apps,chat,capabilities,tools,context,content,store,questions}/**',
  'electron/model/api/**',
  'electron/servers/session/**',
  'renderer/{chat,display,state}/**',
);

/** Main's folders, highest first. A folder may import only from the rows below its own. */
const LAYERS = [
  ['desktop'],
  ['core'],
  ['apps'],
  ['chat'],
  ['capabilities'],
  ['tools', 'context'],
  ['servers'],
  ['questions'],
  ['model'],
  ['content'],
  ['store', 'sample'],
  ['base'],
];

const NO_ELECTRON = {
  regex: '^electron($|[-/])',
  message: 'Take what you need from Electron as an argument.',
};
const NO_NODE = { regex: '^node:', message: 'This code runs without Node.' };

/**
 * @param {string[]} folders
 * @returns {{regex: string, message: string}}
 */
function notFrom(folders) {
  return {
    regex: `^(\\.\\./)+(${folders.join('|')})/`,
    message: 'Imports run one way: see docs/architecture.md.',
  };
}

/**
 * @param {string} files
 * @param {{regex: string, message: string}[]} patterns
 * @returns {import('oxlint').OxlintOverride}
 */
function restrict(files, patterns) {
  return {
    files: inRepository(files),
    excludeFiles: TESTS,
    rules: { 'no-restricted-imports': ['error', { patterns }] },
  };
}

const layerRules = LAYERS.flatMap((row, depth) =>
  row.map((folder) => {
    const notBelow = LAYERS.slice(0, depth + 1).flat();
    const forbidden = notFrom(['renderer', 'e2e', ...notBelow.filter((other) => other !== folder)]);
    return restrict(`electron/${folder}/**`, folder === 'desktop' ? [forbidden] : [forbidden, NO_ELECTRON]);
  }),
);

export default {
  plugins: ['typescript', 'react'],
  categories: { correctness: 'off' },
  options: { typeAware: true, reportUnusedDisableDirectives: 'error' },
  rules: RECOMMENDED,
  overrides: [
    {
      files: ['**/*.{mjs,cjs}'],
      env: { node: true },
      rules: { 'no-undef': 'error', 'no-redeclare': 'error' },
    },
    { files: ['**/*.{ts,tsx,mjs}'], excludeFiles: TESTS, rules: STRICT },
    {
      files: ['**/*.{ts,tsx}'],
      excludeFiles: TESTS,
      rules: {
        'typescript/explicit-function-return-type': ['error', { allowExpressions: true }],
        // Otherwise the module would be loaded, though only its types are wanted.
        'typescript/no-import-type-side-effects': 'error',
      },
    },
    { files: inRepository('renderer/**'), rules: HOOKS },
    ...layerRules,
    restrict('electron/*.ts', [notFrom(['renderer', 'e2e'])]),
    restrict('renderer/**', [notFrom(['electron', 'e2e']), NO_ELECTRON, NO_NODE]),
    restrict('shared/**', [notFrom(['electron', 'renderer', 'e2e']), NO_ELECTRON, NO_NODE]),
    {
      files: inRepository('shared/**'),
      excludeFiles: TESTS,
      env: { browser: true, node: true },
      rules: { 'no-restricted-globals': ['error', 'window', 'document', 'navigator', 'process', 'Buffer'] },
    },
    {
      files: EXACT_JSON,
      excludeFiles: TESTS,
      rules: {
        'no-restricted-properties': [
          'error',
          { object: 'JSON', property: 'parse', message: 'Use parseJson of shared/json/exact-json.ts.' },
          {
            object: 'JSON',
            property: 'stringify',
            message: 'Use stringifyJson of shared/json/exact-json.ts.',
          },
        ],
      },
    },
  ],
};
