// @ts-check
// Fields that TypeScript assigns after parameter properties. Its other half is `src/instrument/fields.rs`.
'use strict';
const kernel = require('kernel');
const { getOwnPropertyDescriptor } = require('language/intrinsics');

const { defineProperty, getPrototypeOf } = Reflect;

/** @type {(object: object | null, key: PropertyKey) => PropertyDescriptor | undefined} */
const lookUp = (object, key) =>
  object === null ? undefined : (getOwnPropertyDescriptor(object, key) ?? lookUp(getPrototypeOf(object), key));

/**
 * Keeps the place among the keys of a property that the constructor is about to assign.
 * @type {(instance: object, key: PropertyKey) => void}
 */
function reserve(instance, key) {
  if (getOwnPropertyDescriptor(instance, key)) return;
  const { writable, value } = lookUp(instance, key) ?? { writable: true };
  if (writable) defineProperty(instance, key, { value, writable, enumerable: true, configurable: true });
}

/**
 * For a field that is assigned before the parameter properties, where tsc has it after them.
 * @type {(instance: object, key: PropertyKey) => PropertyKey}
 */
function assignedEarly(instance, key) {
  if (lookUp(instance, key)?.set) kernel.assume('Assumes that this setter may run before the parameter properties');
  return key;
}

module.exports = { assignedEarly, reserve };
