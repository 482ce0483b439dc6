// Joins the arguments of a print into its text, filling in `%s`, `%d` and the other specifiers.
'use strict';
const kernel = require('kernel');
const { defaultOptions, inexactInNode10, isObject, primitiveText } = require('inspect/primitives');

const inspect = (value, options) => require('inspect/inspect').inspect(value, options);

function plain(value, options) {
  return primitiveText(value, options?.numericSeparator ?? defaultOptions.numericSeparator);
}

function argumentText(value, options) {
  if (typeof value === 'string') return value;
  return isObject(value) || (options?.colors ?? defaultOptions.colors)
    ? inspect(value, options)
    : plain(value, options);
}

function asString(value, options) {
  if (typeof value === 'function') {
    const source = String(value);
    if (source.includes('[native code]')) kernel.inexact('The source of a built-in function differs between engines');
    return source;
  }
  if (kernel.node === 10) {
    const text = String(value);
    // Dates and regular expressions were written differently.
    if (isObject(value) && /GMT|\//.test(text)) inexactInNode10();
    return text;
  }
  if (!isObject(value)) return plain(value, options);
  if (require('inspect/names').convertsItself(value)) return String(value);
  return inspect(value, { ...options, depth: 0, colors: false, compact: 3 });
}

function asNumber(convert, value, options) {
  if (kernel.node === 10 && (typeof value === 'symbol' || Object.is(convert(value), -0))) inexactInNode10();
  if (typeof value === 'symbol') return 'NaN';
  return plain(typeof value === 'bigint' && convert !== parseFloat ? value : convert(value), options);
}

function asJson(value) {
  try {
    return String(JSON.stringify(value));
  } catch (error) {
    if (require('language/wording').unworded.get(error) === 'circular reference') return '[Circular]';
    throw error;
  }
}

function specifierText(letter, value, options) {
  if (letter === 'c') return '';
  if (kernel.isUnknown(value)) return kernel.describe(value);
  switch (letter) {
    case 's':
      return asString(value, options);
    case 'd':
      return asNumber(Number, value, options);
    case 'i':
      return asNumber(parseInt, value, options);
    case 'f':
      return asNumber(parseFloat, value, options);
    case 'j':
      return asJson(value);
    case 'o':
      return inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 });
    default:
      return inspect(value, options);
  }
}

/** @type {(args: unknown[], options?: object) => string} */
function format(args, options) {
  if (args.length === 0) return '';
  let text = argumentText(args[0], options);
  let next = 1;
  if (args.length > 1 && typeof args[0] === 'string' && text.includes('%')) {
    text = text.replace(/%[sdifjoOc%]/g, (specifier) => {
      if (specifier === '%%') return '%';
      if (next === args.length || (specifier === '%c' && kernel.node === 10)) return specifier;
      return specifierText(specifier[1], args[next++], options);
    });
  }
  for (; next < args.length; next++) {
    const value = args[next];
    if (kernel.node !== 10) text += ` ${argumentText(value, options)}`;
    // Node 10 quotes strings unless the first argument is one, and otherwise only inspects objects and symbols.
    else if (typeof args[0] !== 'string' || kernel.isUnknown(value)) text += ` ${inspect(value, options)}`;
    else text += ` ${typeof value === 'object' ? argumentText(value, options) : asString(value)}`;
  }
  return text;
}

module.exports = { format };
