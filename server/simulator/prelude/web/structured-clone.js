// `structuredClone`: the deep copy that messages are sent with.
'use strict';
const kernel = require('kernel');
const { Float16Array, detach, hasOwn, isDetached } = require('language/intrinsics');

const ERRORS = { __proto__: null, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };
const BOXES = { __proto__: null, Number, String, Boolean, BigInt };
const VIEWS = {
  __proto__: null,
  DataView,
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float16Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
};

const call = (method, object) => Reflect.apply(method, object, []);
const define = (object, key, value, enumerable) =>
  Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });

class Cloner {
  /** @param {string} context What a browser puts in front of an error's message. */
  constructor(context) {
    this.context = kernel.node ? '' : context;
    this.copies = new Map();
  }

  refuse(message) {
    return new globalThis.DOMException(this.context + message, 'DataCloneError');
  }

  uncloneable(value) {
    const brand = kernel.brand(Object(value));
    let text = '#<Object>';
    if (typeof value === 'symbol') text = String(value);
    else if (brand.endsWith('Function')) text = call(Function.prototype.toString, value);
    else if (/^(Promise|Weak(Map|Set|Ref))$/.test(brand)) text = `#<${value.constructor?.name}>`;
    if (text === '#<Object>' || text.includes('[native code]'))
      kernel.inexact('How this DataCloneError names the value is not predicted');
    if (text.length > 128) text = `${text.slice(0, 111)}...<omitted>...${text.slice(-2)}`;
    return this.refuse(`${text} could not be cloned.`);
  }

  clone(value) {
    if (typeof value === 'symbol') throw this.uncloneable(value);
    if (Object(value) !== value || kernel.isUnknown(value)) return value;
    if (this.copies.has(value)) return this.copies.get(value);
    const brand = kernel.brand(value);
    const copy = this.shell(value, brand);
    this.copies.set(value, copy);
    if (brand === 'Map') {
      for (const [key, item] of [...call(Map.prototype.entries, value)]) copy.set(this.clone(key), this.clone(item));
    } else if (brand === 'Set') {
      for (const item of [...call(Set.prototype.values, value)]) copy.add(this.clone(item));
    } else if (brand === 'Error') {
      const cause = Object.getOwnPropertyDescriptor(value, 'cause');
      if (cause && 'value' in cause) define(copy, 'cause', this.clone(cause.value), false);
    } else if (brand === 'Array' || brand === 'Object') {
      for (const key of Object.keys(value)) {
        if (hasOwn(value, key)) define(copy, key, this.clone(value[key]), true);
      }
    }
    return copy;
  }

  /** The copy without the values that it holds, which may lead back to it. */
  shell(value, brand) {
    if (brand in BOXES) return Object(call(BOXES[brand].prototype.valueOf, value));
    if (brand in VIEWS) {
      const { buffer, byteOffset, length } = require('web/utf8').bytesOf(value);
      return new VIEWS[brand](this.clone(buffer), byteOffset, length / (VIEWS[brand].BYTES_PER_ELEMENT ?? 1));
    }
    switch (brand) {
      case 'Object':
        // Host objects are plain objects here, and only their tag gives them away.
        if (typeof value[Symbol.toStringTag] === 'string')
          kernel.assume(`A ${value[Symbol.toStringTag]} is cloned as a plain object`);
        return {};
      case 'Array':
        return new Array(value.length);
      case 'Map':
        return new Map();
      case 'Set':
        return new Set();
      case 'Date':
        return new Date(call(Date.prototype.getTime, value));
      case 'RegExp':
        return new RegExp(value);
      case 'ArrayBuffer':
        if (isDetached(value)) throw this.refuse('An ArrayBuffer is detached and could not be cloned.');
        return new Uint8Array(value).slice().buffer;
      case 'SharedArrayBuffer':
        return value;
      case 'DOMException':
        return kernel.node === 20 ? {} : new globalThis.DOMException(value.message, value.name);
      case 'Error': {
        const message = Object.getOwnPropertyDescriptor(value, 'message')?.value;
        const copy = new (ERRORS[value.name] ?? Error)(message);
        const stack = kernel.stackOf(value);
        if (stack !== undefined) copy.stack = stack;
        return copy;
      }
      default:
        throw this.uncloneable(value);
    }
  }
}

/**
 * Copies `value`, and detaches the buffers in `transfer`. Anything else in `transfer` arrives as itself.
 * @type {(value: unknown, transfer: Iterable<object>, context: string) => unknown}
 */
function cloneWithTransfer(value, transfer, context) {
  const cloner = new Cloner(context);
  const buffers = [];
  for (const item of transfer) {
    if (kernel.brand(Object(item)) === 'ArrayBuffer') buffers.push(item);
    else cloner.copies.set(item, item);
  }
  if (buffers.some((buffer, index) => isDetached(buffer) || buffers.indexOf(buffer) < index)) {
    kernel.inexact('The wording of this DataCloneError differs between runtimes');
    throw cloner.refuse('An ArrayBuffer cannot be transferred twice.');
  }
  const copy = cloner.clone(value);
  for (const buffer of buffers) {
    detach(buffer);
  }
  return copy;
}

function structuredClone(value, options = undefined) {
  const context = "Failed to execute 'structuredClone' on 'Window': ";
  if (arguments.length === 0) {
    if (!kernel.node) throw new TypeError(`${context}1 argument required, but only 0 present.`);
    kernel.inexact('The wording of this error differs between Node versions');
    throw require('node/errors').codedError(TypeError, 'ERR_MISSING_ARGS', 'The value argument must be specified');
  }
  const transfer = [...(options?.transfer ?? [])];
  if (transfer.some((item) => kernel.brand(Object(item)) !== 'ArrayBuffer')) {
    kernel.assume('What structuredClone is asked to transfer can be transferred, and the original is not used again');
  }
  return cloneWithTransfer(value, transfer, context);
}

module.exports = { cloneWithTransfer, structuredClone };
