import recommended from '@eslint/js';
import globals from 'globals';

export default [
  recommended.configs.recommended,
  {
    languageOptions: {globals: {...globals.browser, CodeMirror: 'readonly'}},
    rules: {
      eqeqeq: 'error',
      'prefer-const': 'error',
      // Users' text must never be read as markup.
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({property})),
      ],
    },
  },
  {files: ['tests/**'], languageOptions: {globals: globals.node}},
];
