// Built-ins as they were before the program could replace them, or the prelude wrap or delete them.
'use strict';

const { apply } = Reflect;
const { get: detached } = Object.getOwnPropertyDescriptor(ArrayBuffer.prototype, 'detached');
const { transfer } = ArrayBuffer.prototype;
const { toBase64, toHex } = Uint8Array.prototype;

module.exports = {
  Array,
  Float16Array,
  Promise,
  SuppressedError,
  Symbol,
  WeakRef,
  detach: (buffer) => apply(transfer, buffer, []),
  eval: globalThis.eval,
  fromBase64: Uint8Array.fromBase64,
  fromHex: Uint8Array.fromHex,
  getOwnPropertyDescriptor: Object.getOwnPropertyDescriptor,
  isDetached: (buffer) => buffer instanceof ArrayBuffer && apply(detached, buffer, []),
  ownKeys: Reflect.ownKeys,
  toBase64: (bytes, options) => apply(toBase64, bytes, [options]),
  toHex: (bytes) => apply(toHex, bytes, []),
};
