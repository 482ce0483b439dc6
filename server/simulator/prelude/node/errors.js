// Errors with a `code`, as Node's own modules throw them.
'use strict';
const kernel = require('kernel');

function codedError(ErrorClass, code, message) {
  const error = Object.assign(new ErrorClass(message), { code });
  return kernel.define(error, 'toString', function toString() {
    return `${this.name} [${code}]: ${this.message}`;
  });
}

function received(value) {
  if (value === undefined || value === null) return `${value}`;
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object' && value.constructor?.name) return `an instance of ${value.constructor.name}`;
  const shown = typeof value === 'string' && value.length > 28 ? `${value.slice(0, 25)}...` : value;
  const text = require('inspect/inspect').inspect(shown, { depth: -1 });
  return typeof value === 'object' ? text : `type ${typeof value} (${text})`;
}

function argumentError(ErrorClass, code, message) {
  if (kernel.node === 10) kernel.inexact("Node 10's wording of this error is not predicted");
  return codedError(ErrorClass, code, message);
}

/** ERR_INVALID_ARG_TYPE with any wording after "must be". @type {(name: string, wanted: string, value: unknown) => Error} */
function wrongType(name, wanted, value) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${name.includes('.') ? 'property' : 'argument'}`;
  return argumentError(
    TypeError,
    'ERR_INVALID_ARG_TYPE',
    `The ${subject} must be ${wanted}. Received ${received(value)}`,
  );
}

const invalidType = (name, type, value) => wrongType(name, `of type ${type}`, value);

module.exports = { argumentError, codedError, invalidType, wrongType };
