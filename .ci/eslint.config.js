// Patterns are relative to the top of the checkout, where .ci/lint runs ESLint.
'use strict';
const js = require('@eslint/js');
const globals = require('globals');

const PAGES = 'server/web/**';

module.exports = [
  js.configs.recommended,
  {
    // The newest edition that Node.js 18 parses.
    languageOptions: { ecmaVersion: 2023 },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      'no-var': 'error',
      'prefer-const': ['error', { destructuring: 'all' }],
    },
  },
  { files: ['**/*.js'], ignores: [PAGES], languageOptions: { sourceType: 'commonjs', globals: globals.node } },
  { files: ['**/*.cjs'], languageOptions: { globals: globals.node } },
  { files: ['**/*.mjs'], languageOptions: { globals: globals.nodeBuiltin } },
  { files: [PAGES], languageOptions: { globals: globals.browser } },
  // These use an engine's globals. The type checker knows those of the first.
  { files: ['server/scripts/guest/**', 'tests/scripts/{plugins,standin}/**'], rules: { 'no-undef': 'off' } },
  // The RPG Maker editor writes this file, as a script that declares one global.
  {
    files: ['**/js/plugins.js'],
    languageOptions: { sourceType: 'script' },
    rules: { 'no-unused-vars': 'off', 'no-var': 'off' },
  },
];
