// The rules that ESLint is timed with: only those that look for the kind of bug that `looplens check` does.
import promise from 'eslint-plugin-promise';

export default [
  promise.configs['flat/recommended'],
  { rules: { 'require-atomic-updates': 'error' } },
  // CommonJS allows a top-level `return`, and ES modules allow `import`.
  { languageOptions: { sourceType: 'module', parserOptions: { ecmaFeatures: { globalReturn: true } } } },
];
