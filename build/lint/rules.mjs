// Oxlint has no presets, and its categories change between releases, so every rule is named.

/**
 * @param {string} plugin
 * @param {string} names separated by white space
 * @returns {Record<string, 'error'>}
 */
function errors(plugin, names) {
  return Object.fromEntries(names.split(/\s+/).map((name) => [`${plugin}/${name}`, 'error']));
}

/** The `recommended` presets of ESLint and typescript-eslint. */
export const RECOMMENDED = {
  ...errors(
    'eslint',
    `constructor-super for-direction getter-return no-array-constructor no-async-promise-executor
    no-case-declarations no-class-assign no-compare-neg-zero no-cond-assign no-const-assign
    no-constant-binary-expression no-constant-condition no-control-regex no-debugger no-delete-var
    no-dupe-class-members no-dupe-else-if no-dupe-keys no-duplicate-case no-empty no-empty-character-class
    no-empty-pattern no-empty-static-block no-ex-assign no-extra-boolean-cast no-fallthrough
    no-func-assign no-global-assign no-import-assign no-invalid-regexp no-irregular-whitespace
    no-loss-of-precision no-misleading-character-class no-new-native-nonconstructor
    no-nonoctal-decimal-escape no-obj-calls no-prototype-builtins no-regex-spaces no-self-assign
    no-setter-return no-shadow-restricted-names no-sparse-arrays no-this-before-super
    no-unexpected-multiline no-unreachable no-unsafe-finally no-unsafe-negation
    no-unsafe-optional-chaining no-unused-expressions no-unused-labels no-unused-private-class-members
    no-unused-vars no-useless-backreference no-useless-catch no-useless-escape no-var no-with prefer-const
    prefer-rest-params prefer-spread require-yield use-isnan valid-typeof`,
  ),
  ...errors(
    'typescript',
    `ban-ts-comment no-duplicate-enum-values no-empty-object-type no-explicit-any
    no-extra-non-null-assertion no-misused-new no-namespace no-non-null-asserted-optional-chain
    no-require-imports no-this-alias no-unnecessary-type-constraint no-unsafe-declaration-merging
    no-unsafe-function-type no-wrapper-object-types prefer-as-const prefer-namespace-keyword
    triple-slash-reference`,
  ),
  // With no options, oxlint would excuse names that begin with an underscore.
  'eslint/no-unused-vars': ['error', { args: 'after-used' }],
};

/** What typescript-eslint's `strictTypeChecked` adds, and exhaustive switches. */
export const STRICT = {
  ...errors(
    'typescript',
    `await-thenable no-array-delete no-base-to-string no-deprecated no-duplicate-type-constituents
    no-dynamic-delete no-extraneous-class no-floating-promises no-for-in-array
    no-generated-empty-object-type no-implied-eval no-invalid-void-type no-meaningless-void-operator
    no-misused-promises no-misused-spread no-mixed-enums no-non-null-asserted-nullish-coalescing
    no-non-null-assertion no-redundant-type-constituents no-unnecessary-boolean-literal-compare
    no-unnecessary-condition no-unnecessary-template-expression no-unnecessary-type-arguments
    no-unnecessary-type-assertion no-unnecessary-type-conversion no-unnecessary-type-parameters
    no-unsafe-argument no-unsafe-assignment no-unsafe-call no-unsafe-class-instance-assignment
    no-unsafe-enum-assignment no-unsafe-enum-comparison no-unsafe-member-access no-unsafe-return
    no-unsafe-unary-minus no-useless-default-assignment only-throw-error prefer-literal-enum-member
    prefer-promise-reject-errors prefer-reduce-type-parameter prefer-return-this-type
    related-getter-setter-pairs require-await unbound-method unified-signatures
    use-unknown-in-catch-callback-variable`,
  ),
  'eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
  'eslint/no-useless-constructor': 'error',
  'typescript/ban-ts-comment': ['error', { minimumDescriptionLength: 10 }],
  'typescript/no-confusing-void-expression': [
    'error',
    { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
  ],
  'typescript/restrict-plus-operands': [
    'error',
    {
      allowAny: false,
      allowBoolean: false,
      allowNullish: false,
      allowNumberAndString: false,
      allowRegExp: false,
    },
  ],
  'typescript/restrict-template-expressions': ['error', { allowNumber: true }],
  'typescript/return-await': ['error', 'error-handling-correctness-only'],
  'typescript/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
};

/** The `recommended` preset of React's hooks plugin. */
export const HOOKS = errors(
  'react',
  `error-boundaries exhaustive-deps globals immutability incompatible-library preserve-manual-memoization
    purity refs rules-of-hooks set-state-in-effect set-state-in-render static-components
    unsupported-syntax use-memo`,
);
