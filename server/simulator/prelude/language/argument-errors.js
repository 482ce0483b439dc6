// V8's wording for the errors of built-ins whose message describes an argument, which the engine's error does not hold.
'use strict';
const kernel = require('kernel');
const { Symbol } = require('language/intrinsics');
const { wrap } = require('language/wrapping');

const { apply } = Reflect;
const REJECTED = 2;

/** If the engine's message for `error` matches `pattern`, gives it the one from `explain`. */
function retell(error, pattern, explain) {
  const { setMessage, unworded } = require('language/wording');
  const message = unworded.get(error);
  if (message !== undefined && pattern.test(message)) setMessage(error, explain(), message);
  return error;
}

wrap(JSON, 'parse', (parse, _, [value, reviver]) => {
  const text = `${value}`;
  try {
    return parse(text, reviver);
  } catch (error) {
    throw retell(error, /./, () => require('language/json-errors').parsing(text));
  }
});
wrap(JSON, 'stringify', (stringify, _, args) => {
  try {
    return apply(stringify, JSON, args);
  } catch (error) {
    const hasReplacer = args[1] != null;
    throw retell(error, /^circular/, () => !hasReplacer && require('language/json-errors').circling(args[0]));
  }
});

function notIterable(value) {
  if (kernel.node === 10 || typeof value === 'string' || (value != null && Symbol.iterator in Object(value))) return '';
  const isShown = value === null || typeof value === 'number' || typeof value === 'boolean';
  return `${typeof value}${isShown ? ` ${value}` : ''} is not iterable (cannot read property Symbol(Symbol.iterator))`;
}

wrap(Promise, 'all allSettled any race', (combine, receiver, args) => {
  const promise = apply(combine, receiver, args);
  if (kernel.stateOf(promise) === REJECTED)
    retell(kernel.promiseResult(promise), /not iterable|Symbol\.iterator/, () => notIterable(args[0]));
  return promise;
});

wrap(globalThis, 'atob btoa', (convert, _, args) => {
  const texts = args.map((value) => `${value}`);
  try {
    return convert(...texts);
  } catch (error) {
    throw require('language/wording').setMessage(error, undefined, error.message);
  }
});
