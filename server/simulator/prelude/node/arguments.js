// Checks of arguments that Node's modules share, with Node's errors.
'use strict';
const kernel = require('kernel');
const { argumentError, wrongType } = require('node/errors');

/** @type {(name: string, range: string, value: number | bigint) => Error} */
function outOfRange(name, range, value) {
  const large = (typeof value === 'bigint' || Number.isInteger(value)) && (value > 2 ** 32 || value < -(2 ** 32));
  const received = require('inspect/primitives').primitiveText(value, large);
  return argumentError(
    RangeError,
    'ERR_OUT_OF_RANGE',
    `The value of "${name}" is out of range. It must be ${range}. Received ${received}`,
  );
}

/** Returns `value` if `typeof` gives `type`, and throws if not. @type {<T>(name: string, type: string, value: T) => T} */
function checkType(name, type, value) {
  if (typeof value !== type) throw wrongType(name, `of type ${type}`, value);
  return value;
}

/** Wraps a pure function so that an unknown argument gives an unknown result, and not a made-up fact. */
function passingUnknowns(label, pure) {
  const wrapper = (...args) =>
    args.some((value) => kernel.isUnknown(value)) ? kernel.unknown(`${label}()`) : pure(...args);
  return Object.defineProperties(wrapper, { name: { value: pure.name }, length: { value: pure.length } });
}

module.exports = { checkType, outOfRange, passingUnknowns, wrongType };
