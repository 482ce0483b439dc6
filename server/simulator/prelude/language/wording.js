// V8's wording for the errors that the engine throws. A message with no known translation raises a caveat when read.
'use strict';
const native = require('native');
const kernel = require('kernel');

const SUPER =
  "Must call super constructor in derived class before accessing 'this' or returning from derived constructor";

const MESSAGES = new Map([
  ['this is not initialized', SUPER],
  ['promise self resolution', 'Chaining cycle detected for promise #<Promise>'],
  ['invalid array length', 'Invalid array length'],
  ['BigInt are forbidden in JSON.stringify', 'Do not know how to serialize a BigInt'],
  ['BigInt division by zero', 'Division by zero'],
  ['cannot convert symbol to string', 'Cannot convert a Symbol value to a string'],
  ['cannot convert symbol to number', 'Cannot convert a Symbol value to a number'],
  ['empty array', 'Reduce of empty array with no initial value'],
  ['Date value is NaN', 'Invalid time value'],
  ['expecting hex digit', 'URI malformed'],
  ['malformed UTF-8', 'URI malformed'],
  ['cannot invoke a running generator', 'Generator is already running'],
  ['toPrimitive', 'Cannot convert object to primitive value'],
  ['invalid value used as WeakMap key', 'Invalid value used as weak map key'],
]);
const SAME = /is not defined$|^Unexpected end of JSON input$|^Expected property name or '}' in JSON/;

/** The engine's own message, for errors that have no other. */
const unworded = new WeakMap();

/** For errors from the program's own frames, where the current site is what failed. */
function inProgram(message) {
  if (message === 'Cannot convert undefined or null to object') return kernel.node !== 10 && native.destructuring();
  if (message === 'cannot convert BigInt to number')
    return 'Cannot mix BigInt and other types, use explicit conversions';
  const reworded = native.reword(message);
  if (reworded || message.includes("'Symbol.")) return reworded;
  const isOld = kernel.node === 10;
  let match;
  if ((match = /^cannot (read|set) property '(.*)' of (null|undefined)$/.exec(message))) {
    const [, verb, key, value] = match;
    if (isOld) return `Cannot ${verb} property '${key}' of ${value}`;
    return `Cannot ${verb} properties of ${value} (${verb === 'read' ? 'reading' : 'setting'} '${key}')`;
  }
  if ((match = /^(\S+) is not initialized$/.exec(message))) {
    return isOld ? `${match[1]} is not defined` : `Cannot access '${match[1]}' before initialization`;
  }
  return undefined;
}

/** `frame` is the innermost one. */
function reword(error, frame) {
  const { message } = error;
  const file = frame?.getFileName();
  const isKnown = SAME.test(message) || (!file && message === 'Cannot convert undefined or null to object');
  const constant = /^'(.*)' is read-only$/.exec(message)?.[1];
  const isConstant = constant && file && native.isConstant(constant);
  const translated = isConstant ? 'Assignment to constant variable.' : MESSAGES.get(message);
  const reworded = isKnown ? message : (translated ?? (file?.startsWith('unit:') ? inProgram(message) : undefined));
  setMessage(error, reworded, message);
}

function notIterable(source) {
  const reading = `Cannot read properties of ${source === null ? null : undefined} (reading 'Symbol(Symbol.asyncIterator)')`;
  const message = 'value is not iterable';
  return setMessage(new TypeError(message), source == null ? reading : native.reword(message), message);
}

function setMessage(error, reworded, message) {
  if (reworded) return Object.assign(error, { message: reworded });
  unworded.set(error, message);
  return Object.defineProperty(error, 'message', {
    get() {
      kernel.inexact(`The runtime words this error in its own way: ${message}`);
      return message;
    },
    set: (value) => kernel.define(error, 'message', value),
  });
}

module.exports = { notIterable, reword, unworded };
