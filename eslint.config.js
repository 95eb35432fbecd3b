import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

// A folder of src/ may import only from itself and the folders before it.
const layers = [
  'model',
  'markdown',
  'options',
  'cache',
  'formats',
  'redact',
  'archive',
  'render',
  'search',
  'export',
  'push',
  'team',
  'site',
  'cli',
];

const importsRunOneWay = layers.slice(0, -1).map((layer, index) => {
  const later = `^(\\.\\./)+(${layers.slice(index + 1).join('|')})/`;
  const message = `${layer}/ may import only from the layers before it: see docs/architecture.md.`;
  const dynamicImport = `ImportExpression[source.value=/${later.replaceAll('/', '\\u002F')}/]`;

  return {
    files: [`src/${layer}/**`],
    ignores: ['**/*.css'],
    rules: {
      'no-restricted-imports': ['error', { patterns: [{ regex: later, message }] }],
      'no-restricted-syntax': ['error', { selector: dynamicImport, message }],
    },
  };
});

export default defineConfig(
  globalIgnores(['lib', 'dist', '.astro', '.threadpress', 'test-results']),
  js.configs.recommended,
  typescript.configs.strict,
  astro.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: {
      // Transcripts are full of terminal escapes, which patterns must name.
      'no-control-regex': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  importsRunOneWay,
  {
    files: ['tests/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: "ExpressionStatement > CallExpression[callee.object.name='fc'][callee.property.name='assert']",
          message: 'Await fc.assert, or the test passes whatever it finds.',
        },
      ],
    },
  },
);
