// Node's `assert` module.
'use strict';
const kernel = require('kernel');
const { checkType, wrongType } = require('node/arguments');
const { AssertionError, show, withInexactMessage } = require('node/assertion-error');
const { deepEqual, looselyEqual } = require('node/deep-equal');
const { codedError } = require('node/errors');

const NOTHING_THROWN = Symbol('nothing thrown');
const isRegExp = (value) => kernel.brand(Object(value)) === 'RegExp';

/** An assertion about an unknown value is taken to hold. */
function takenOnTrust(...values) {
  const unknown = values.some((value) => kernel.isUnknown(value));
  if (unknown) kernel.assume('This assertion about an unknown value holds');
  return unknown;
}

/** The error to throw, with the program's `message` if it gave one and else with `generated`, if that is given. */
function failure(details, message, generated, exact = true) {
  if (message instanceof Error) return message;
  const error = new AssertionError({ ...details, message: message ?? generated });
  error.generatedMessage = message === undefined || message === null;
  // Node 26 also takes a function or a format string as the message.
  const formatted =
    kernel.node >= 26 && (typeof message === 'function' || (typeof message === 'string' && message.includes('%')));
  return formatted || (error.generatedMessage && !exact) ? withInexactMessage(error) : error;
}

function ok(...args) {
  const [actual, message] = args;
  if (takenOnTrust(actual) || actual) return;
  const details = { actual, expected: true, operator: '==' };
  if (args.length === 0) throw failure(details, message, 'No value argument passed to `assert.ok()`');
  throw failure(details, message, 'The expression evaluated to a falsy value:\n\n  …\n', false);
}

function comparison(operator, holds) {
  return (...args) => {
    const [actual, expected, message] = args;
    if (args.length < 2 && kernel.node !== 10) {
      throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The "actual" and "expected" arguments must be specified');
    }
    if (!takenOnTrust(actual, expected) && !holds(actual, expected))
      throw failure({ actual, expected, operator }, message);
  };
}

function matcher(operator, wanted, complaint) {
  return (actual, expected, message) => {
    if (takenOnTrust(actual, expected)) return;
    if (!isRegExp(expected)) throw wrongType('regexp', 'an instance of RegExp', expected);
    if (typeof actual === 'string' && expected.test(actual) === wanted) return;
    const generated = `The input ${complaint} the regular expression ${expected}. Input:\n\n${show(actual)}\n`;
    throw failure({ actual, expected, operator }, message, generated, typeof actual === 'string');
  };
}

function fail(...args) {
  if (args.length > 1 && kernel.node < 26) kernel.stop('assert.fail with several arguments is not modelled');
  throw failure({ operator: 'fail' }, args[0], 'Failed', args[0] !== null && kernel.node !== 10);
}

function ifError(actual) {
  if (actual === null || actual === undefined || takenOnTrust(actual)) return;
  const hasMessage = typeof actual === 'object' && typeof actual.message === 'string';
  const text = hasMessage ? actual.message || actual.constructor.name : require('inspect/inspect').inspect(actual);
  throw failure({ actual, expected: null, operator: 'ifError' }, `ifError got unwanted exception: ${text}`);
}

/** Why a thrown value is not the expected one, as `[message, whether it is Node's to the letter]`; else undefined. */
function mismatch(actual, expected) {
  if (isRegExp(expected)) {
    if (expected.test(String(actual))) return undefined;
    return [`The input did not match the regular expression ${expected}. Input:\n\n${show(String(actual))}\n`, true];
  }
  if (typeof expected === 'function') {
    if (expected.prototype !== undefined && actual instanceof expected) return undefined;
    if (!(expected.prototype instanceof Error) && expected !== Error) {
      if (Reflect.apply(expected, {}, [actual]) === true) return undefined;
      return ['The validation function is expected to return "true".', false];
    }
    const received = actual instanceof Error ? actual.constructor.name : show(actual);
    const detail = actual instanceof Error && actual.message ? `\n\nError message:\n\n${actual.message}` : '';
    const text = `The error is expected to be an instance of "${expected.name}". Received "${received}"${detail}`;
    return [text, actual instanceof Error && received !== expected.name];
  }
  const keys = [...Object.keys(expected), ...(expected instanceof Error ? ['name', 'message'] : [])];
  const agrees = (key) =>
    (typeof actual[key] === 'string' && isRegExp(expected[key]) && expected[key].test(actual[key])) ||
    (key in actual && deepEqual(actual[key], expected[key], true));
  if (typeof actual === 'object' && actual !== null && keys.every(agrees)) return undefined;
  return ['Expected values to be strictly deep-equal:', false];
}

function expectError(operator, actual, expected, message) {
  if (typeof expected === 'string') {
    if (actual === expected || actual?.message === expected) {
      const subject = actual === expected ? 'error' : 'error message';
      const text = `The "error/message" argument is ambiguous. The ${subject} "${expected}" is identical to the message.`;
      throw codedError(TypeError, 'ERR_AMBIGUOUS_ARGUMENT', text);
    }
    [expected, message] = [undefined, expected];
  }
  if (actual === NOTHING_THROWN) {
    const detail = `${expected?.name ? ` (${expected.name})` : ''}${message ? `: ${message}` : '.'}`;
    throw failure(
      { expected, operator },
      `Missing expected ${operator === 'rejects' ? 'rejection' : 'exception'}${detail}`,
    );
  }
  if (!expected || takenOnTrust(actual, expected)) return;
  const reason = mismatch(actual, expected);
  if (!reason) return;
  throw kernel.node === 10 && (isRegExp(expected) || typeof expected === 'function')
    ? actual
    : failure({ actual, expected, operator }, message, ...reason);
}

function expectNoError(operator, actual, expected, message) {
  if (actual === NOTHING_THROWN) return;
  if (typeof expected === 'string') [expected, message] = [undefined, expected];
  if (expected && mismatch(actual, expected)) throw actual;
  const heading = `Got unwanted ${operator === 'doesNotReject' ? 'rejection' : 'exception'}${message ? `: ${message}` : '.'}`;
  throw failure({ actual, expected, operator }, `${heading}\nActual message: "${actual?.message}"`);
}

function thrownBy(action) {
  checkType('fn', 'function', action);
  try {
    action();
  } catch (error) {
    return error;
  }
  return NOTHING_THROWN;
}

const isThenable = (value) =>
  kernel.promiseState(value) ||
  (typeof value === 'object' && typeof value?.then === 'function' && typeof value.catch === 'function');

/** An async function of its own, since Node's answer comes one tick after the promise's. */
async function rejectionOf(source) {
  const promise = typeof source === 'function' ? source() : source;
  if (!kernel.isUnknown(promise) && !isThenable(promise)) {
    if (typeof source !== 'function')
      throw wrongType('promiseFn', 'of type function or an instance of Promise', source);
    const text = 'Expected instance of Promise to be returned from the "promiseFn" function';
    throw withInexactMessage(codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', text));
  }
  if (kernel.node === 10) kernel.assume('assert.rejects takes as many ticks in Node 10 as it does today');
  try {
    await promise;
  } catch (error) {
    return error;
  }
  return NOTHING_THROWN;
}

const looseEqual = kernel.node === 10 ? (actual, expected) => actual == expected : looselyEqual;

const assert = Object.assign(kernel.node >= 26 ? (...args) => ok(...args) : ok, {
  AssertionError,
  ok,
  fail,
  equal: comparison('==', looseEqual),
  notEqual: comparison('!=', (actual, expected) => !looseEqual(actual, expected)),
  deepEqual: comparison('deepEqual', (actual, expected) => deepEqual(actual, expected, false)),
  notDeepEqual: comparison('notDeepEqual', (actual, expected) => !deepEqual(actual, expected, false)),
  deepStrictEqual: comparison('deepStrictEqual', (actual, expected) => deepEqual(actual, expected, true)),
  notDeepStrictEqual: comparison('notDeepStrictEqual', (actual, expected) => !deepEqual(actual, expected, true)),
  strictEqual: comparison('strictEqual', Object.is),
  notStrictEqual: comparison('notStrictEqual', (actual, expected) => !Object.is(actual, expected)),
  match: matcher('match', true, 'did not match'),
  doesNotMatch: matcher('doesNotMatch', false, 'was expected to not match'),
  throws: (action, ...rest) => expectError('throws', thrownBy(action), ...rest),
  rejects: async (source, ...rest) => expectError('rejects', await rejectionOf(source), ...rest),
  doesNotThrow: (action, ...rest) => expectNoError('doesNotThrow', thrownBy(action), ...rest),
  doesNotReject: async (source, ...rest) => expectNoError('doesNotReject', await rejectionOf(source), ...rest),
  ifError,
});

const strict = Object.assign((...args) => ok(...args), assert, {
  equal: assert.strictEqual,
  notEqual: assert.notStrictEqual,
  deepEqual: assert.deepStrictEqual,
  notDeepEqual: assert.notDeepStrictEqual,
});

for (const variant of [assert, strict]) {
  variant.strict = strict;
  if (kernel.node === 10) for (const name of ['match', 'doesNotMatch']) delete variant[name];
}

module.exports = assert;
