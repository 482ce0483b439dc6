// @ts-check
// Labels the language's built-in objects. `tests/conformance/record-members.mjs` runs this in the real runtimes too.
'use strict';

const { getOwnPropertyDescriptor, getPrototypeOf } = Object;
const GLOBALS = `AggregateError Array ArrayBuffer AsyncDisposableStack Atomics BigInt BigInt64Array BigUint64Array Boolean
  DataView Date DisposableStack Error EvalError Float16Array Float32Array Float64Array Function Int16Array Int32Array
  Int8Array Iterator JSON Map Math Number Object Promise Proxy RangeError ReferenceError Reflect RegExp Set
  SharedArrayBuffer String SuppressedError Symbol SyntaxError TypeError URIError Uint16Array Uint32Array Uint8Array
  Uint8ClampedArray WeakMap WeakRef WeakSet`;

/** @type {Map<unknown, string>} */
const owners = new Map();

/**
 * Labels its prototype too. A global that is made on first use is added then.
 * @type {<T>(label: string, owner: T) => T}
 */
function add(label, owner) {
  const { prototype } = Object(owner);
  if (owner) owners.set(owner, label);
  if (prototype) owners.set(prototype, `${label}.prototype`);
  return owner;
}

for (const name of GLOBALS.split(/\s+/)) add(name, getOwnPropertyDescriptor(globalThis, name)?.value);
add('TypedArray', getPrototypeOf(Uint8Array));
add('Iterator.prototype', getPrototypeOf(getPrototypeOf([].keys())));
add('AsyncIterator.prototype', getPrototypeOf(getPrototypeOf(async function* () {}).prototype));
for (const sample of [[].keys(), new Map().keys(), new Set().keys(), ''[Symbol.iterator](), /./[Symbol.matchAll]('')])
  add(Object(sample)[Symbol.toStringTag], getPrototypeOf(sample));
for (const sample of [async () => {}, function* () {}, async function* () {}])
  add(`the prototype of ${sample.constructor.name}`, getPrototypeOf(sample));

module.exports = { add, owners };
