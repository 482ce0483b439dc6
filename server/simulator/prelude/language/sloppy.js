// @ts-check
// `arguments` and `caller` of sloppy functions, which the engine does not have.
'use strict';
const kernel = require('kernel');
const { programFrames } = require('language/errors');
const { engineCaller, hasOwn } = require('language/intrinsics');

const { apply } = Reflect;
const NAMES = ['arguments', 'caller'];
const ARE_OWN = kernel.node > 0 && kernel.node < 26;
const REFUSAL =
  "'caller', 'callee', and 'arguments' properties may not be accessed on strict mode functions or the arguments objects for calls to them";

/** @param {unknown} value */
function isSloppy(value) {
  if (typeof value !== 'function' || kernel.proxyTarget(value) || !hasOwn(value, 'prototype')) return false;
  try {
    apply(engineCaller, value, []);
  } catch {
    return false;
  }
  return kernel.brand(value) === 'Function';
}

/** @type {(owner: unknown, name: string) => null} */
function read(owner, name) {
  if (!isSloppy(owner)) throw new TypeError(REFUSAL);
  /** @type {{ getFunction(): unknown }[]} */
  const frames = programFrames(1000);
  if (frames.some((frame) => frame.getFunction() === owner))
    kernel.assume(`Assumes that the ${name} property of this running function is null`);
  return null;
}

/** @param {unknown} owner */
function write(owner) {
  if (!isSloppy(owner)) throw new TypeError(REFUSAL);
  kernel.assume('Assumes that this assignment is ignored, as it is outside strict mode');
}

/** @type {(owner: any, key: unknown) => boolean} */
const owns = (owner, key) => ARE_OWN && NAMES.some((name) => name === key) && isSloppy(owner);

/** @type {(owner: object, name: string) => PropertyDescriptor} */
const describe = (owner, name) => ({
  value: read(owner, name),
  writable: false,
  enumerable: false,
  configurable: false,
});

/** @type {(owner: object, keys: PropertyKey[]) => PropertyKey[]} */
function withNames(owner, keys) {
  if (!owns(owner, 'caller')) return keys;
  const all = keys.filter((key) => !NAMES.some((name) => name === key));
  all.splice(all.indexOf('prototype'), 0, ...NAMES);
  return all;
}

module.exports = { describe, owns, read, withNames, write };
