// Patterns are relative to the top of the checkout, where .ci/lint runs ESLint.
'use strict';
const js = require('@eslint/js');
const hooks = require('eslint-plugin-react-hooks');
const globals = require('globals');
const typescript = require('typescript-eslint');

const PAGES = 'server/web/pages/**/*.{ts,tsx}';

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
  { files: ['**/*.js'], ignores: ['server/web/**'], languageOptions: { sourceType: 'commonjs', globals: globals.node } },
  { files: ['**/*.cjs'], languageOptions: { globals: globals.node } },
  { files: ['**/*.mjs', 'server/web/*.js'], languageOptions: { globals: globals.nodeBuiltin } },
  ...typescript.configs.strict.map((config) => ({ ...config, files: [PAGES, '**/*.d.ts'] })),
  {
    files: [PAGES],
    plugins: { 'react-hooks': hooks },
    rules: {
      ...hooks.configs.recommended.rules,
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  // These use an engine's globals. The type checker knows those of the first.
  { files: ['server/scripts/guest/**', 'tests/scripts/{plugins,standin}/**'], rules: { 'no-undef': 'off' } },
  // A game's globals are declared with var, and a plugin may put anything in them.
  { files: ['server/scripts/**/*.d.ts'], rules: { 'no-var': 'off', '@typescript-eslint/no-explicit-any': 'off' } },
  // The RPG Maker editor writes this file, as a script that declares one global.
  {
    files: ['**/js/plugins.js'],
    languageOptions: { sourceType: 'script' },
    rules: { 'no-unused-vars': 'off', 'no-var': 'off' },
  },
];
