const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'prefer-const': 'error', 'max-len': ['error', 100] } },
  { files: ['**/*.cjs'], languageOptions: { globals: globals.node } },
  { files: ['**/*.mjs', '**/*.js'], languageOptions: { globals: globals.browser } },
];
