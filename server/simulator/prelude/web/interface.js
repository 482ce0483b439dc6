// What the classes of the web platform have in common: their tag, their printed form and their argument errors.
'use strict';
const kernel = require('kernel');
const { classes, partial } = require('web/members');
const { sign, signed } = require('web/signing');

const inspectCustom = Symbol.for('nodejs.util.inspect.custom');
const coded = (code, message) => require('node/errors').codedError(TypeError, code, message);

function defineInterface(Class) {
  Object.defineProperty(Class.prototype, Symbol.toStringTag, { value: Class.name, configurable: true });
  sign(signed(Class, 'globalThis', Class.name), Class.name);
  sign(Class.prototype, `${Class.name}.prototype`);
  classes.add(Class);
  partial.add(Class.prototype);
  return Class;
}

/** For `inspectCustom` methods: the class name of `object`, then `fields`. */
function inspectAs(object, fields, depth, options, inspect) {
  if (!kernel.node) kernel.inexact(`A browser prints ${object[Symbol.toStringTag]} objects in its own way`);
  const { name } = object.constructor;
  if (depth < 0) return `[${name}]`;
  return `${name} ${inspect(fields, { ...options, depth: options.depth === null ? null : options.depth - 1 })}`;
}

/** A browser's TypeError; `action` reads like "execute 'append' on 'Element'". */
const failedTo = (action, reason) => new TypeError(`Failed to ${action}: ${reason}`);

/** Throws unless all the arguments in `names` were passed. */
function checkCount(count, names, action) {
  if (count >= names.length) return;
  const noun = names.length > 1 ? 'arguments' : 'argument';
  if (!kernel.node) throw failedTo(action, `${names.length} ${noun} required, but only ${count} present.`);
  throw coded('ERR_MISSING_ARGS', `The "${names.join('" and "')}" ${noun} must be specified`);
}

function illegalThis(className) {
  if (!kernel.node) return new TypeError('Illegal invocation');
  return coded('ERR_INVALID_THIS', `Value of "this" must be of type ${className}`);
}

function illegalConstructor(className) {
  const reason = 'Illegal constructor';
  return kernel.node ? coded('ERR_ILLEGAL_CONSTRUCTOR', reason) : failedTo(`construct '${className}'`, reason);
}

module.exports = { checkCount, defineInterface, failedTo, illegalConstructor, illegalThis, inspectAs, inspectCustom };
