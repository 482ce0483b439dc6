// The error that a failed assertion throws, and its message.
'use strict';
const kernel = require('kernel');
const { isObject } = require('inspect/primitives');

const HEADINGS = {
  strictEqual: 'Expected values to be strictly equal:',
  deepStrictEqual: 'Expected values to be strictly deep-equal:',
  notStrictEqual: 'Expected "actual" to be strictly unequal to:',
  notDeepStrictEqual: 'Expected "actual" not to be strictly deep-equal to:',
  deepEqual: 'Expected values to be loosely deep-equal:',
  notDeepEqual: 'Expected "actual" not to be loosely deep-equal to:',
};

/** A value as assertion messages show it. @type {(value: unknown) => string} */
function show(value) {
  const options = {
    compact: false,
    customInspect: false,
    depth: 1000,
    maxArrayLength: Infinity,
    sorted: true,
    quietStacks: true,
  };
  return require('inspect/inspect').inspect(value, options);
}

/** The message, and whether it is known to be Node's to the letter. */
function describe({ actual, expected, operator, message }) {
  const isDiff = operator === 'strictEqual' || operator === 'deepStrictEqual';
  if (message !== undefined && (!isDiff || kernel.node === 10)) return { text: message, exact: true };
  const [left, right] = [show(actual), show(expected)];
  const heading = message ?? HEADINGS[operator];
  const simple = !isObject(actual) && !isObject(expected) && `${left}${right}`.length < 60 && !/\\n/.test(left + right);
  const exact = simple && kernel.node !== 10;
  if (isDiff) {
    const quotes = [actual, expected].filter((value) => typeof value === 'string').length * 2;
    const size = left.length + right.length - (kernel.node >= 22 ? quotes : 0);
    if (simple && size <= 12 && (actual !== 0 || expected !== 0))
      return { text: `${heading}\n\n${left} !== ${right}\n`, exact };
    // Node points at where two strings part, in a way that differs between versions.
    const pointed =
      kernel.node >= 22
        ? quotes === 4 && left.slice(0, 3) === right.slice(0, 3)
        : left.slice(0, 3) === right.slice(0, 3);
    const end = kernel.node >= 22 ? '\n' : '';
    return { text: `${heading}\n+ actual - expected\n\n+ ${left}\n- ${right}${end}`, exact: exact && !pointed };
  }
  if (operator === 'deepEqual')
    return { text: `${heading}\n\n${left}\n\nshould loosely deep-equal\n\n${right}`, exact };
  if (operator === 'notDeepEqual') return { text: `${heading}\n\n${left}`, exact: exact && left === right };
  if (heading) return { text: `${heading}${left.length > 5 ? '\n\n' : ' '}${left}`, exact };
  return { text: `${left} ${operator} ${right}`, exact };
}

/** Set while an error is printed where its text is not part of the prediction. */
let quiet = false;

/** Makes reading `error.message` record that the real text may differ. @type {(error: Error) => Error} */
function withInexactMessage(error) {
  const { message } = error;
  return Object.defineProperty(error, 'message', {
    configurable: true,
    get() {
      if (!quiet) kernel.inexact('The message that Node writes for this failed assertion is not predicted');
      return message;
    },
    set(value) {
      Object.defineProperty(this, 'message', { value, writable: true });
    },
  });
}

class AssertionError extends Error {
  constructor(options) {
    require('node/arguments').checkType('options', 'object', options);
    const { actual, expected, operator } = options;
    const message = options.message === undefined || options.message === null ? undefined : String(options.message);
    const { text, exact } = describe({ actual, expected, operator, message });
    super(text);
    if (!exact) withInexactMessage(this);
    const name = kernel.node === 10 ? 'AssertionError [ERR_ASSERTION]' : 'AssertionError';
    Object.defineProperty(this, 'name', { value: name, writable: true, configurable: true });
    Object.assign(this, { generatedMessage: !message, code: 'ERR_ASSERTION', actual, expected, operator });
    if (kernel.node >= 22) this.diff = 'simple';
  }

  toString() {
    return `AssertionError [${this.code}]: ${this.message}`;
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    quiet = options.quietStacks;
    const text = inspect(this, { ...options, customInspect: false, depth: 0 });
    quiet = false;
    return text;
  }
}

require('web/members').classes.add(AssertionError);

module.exports = { AssertionError, show, withInexactMessage };
