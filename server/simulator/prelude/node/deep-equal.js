// Structural equality, strict and loose, for `assert` and `util.isDeepStrictEqual`.
'use strict';
const kernel = require('kernel');
const { hasOwn } = require('language/intrinsics');

const BOXES = { __proto__: null, Number, String, Boolean, Symbol, BigInt, Date };
const isRecord = (value) => typeof value === 'object' && value !== null;
const tagOf = (value) => Reflect.apply(Object.prototype.toString, value, []);
const isEnumerable = (object, key) => Reflect.apply(Object.prototype.propertyIsEnumerable, object, [key]);
const kindOf = (value) => (Array.isArray(value) ? 'Array' : kernel.brand(value).replace('Proxy', 'Object'));

/** `==`, except that NaN equals itself. @type {(left: unknown, right: unknown) => boolean} */
const looselyEqual = (left, right) => left == right || (left !== left && right !== right);

class Comparison {
  constructor(strict) {
    this.strict = strict;
    /** The pairs being compared, so that cycles end. */
    this.open = [];
  }

  equal(left, right) {
    if (Object.is(left, right)) return true;
    if (kernel.isUnknown(left) || kernel.isUnknown(right))
      kernel.stopAtUnknown('This compares a value that is not known');
    if (!isRecord(left) || !isRecord(right)) {
      return !this.strict && !isRecord(left) && !isRecord(right) && looselyEqual(left, right);
    }
    if (kindOf(left) !== kindOf(right) || tagOf(left) !== tagOf(right)) return false;
    if (this.strict && Object.getPrototypeOf(left) !== Object.getPrototypeOf(right)) return false;
    const earlier = this.open.find((pair) => pair[0] === left || pair[1] === right);
    if (earlier?.[0] === left && earlier[1] === right) return true;
    if (earlier) kernel.assume('Cycles of different lengths are equal if no value in them differs');
    if (earlier && this.open.some((pair) => pair[0] === left && pair[1] === right)) return true;
    this.open.push([left, right]);
    const same = this.sameContents(left, right) && this.sameProperties(left, right);
    this.open.pop();
    return same;
  }

  sameContents(left, right) {
    const kind = kindOf(left);
    const sameAt = (key) => this.equal(left[key], right[key]);
    if (kind in BOXES) {
      const [first, second] = [left, right].map((box) => Reflect.apply(BOXES[kind].prototype.valueOf, box, []));
      return kind === 'Date' && kernel.node < 24 ? first === second : Object.is(first, second);
    }
    if (kind === 'Array') return left.length === right.length;
    if (kind === 'RegExp') return ['source', 'flags', 'lastIndex'].every(sameAt);
    if (kind === 'Map' || kind === 'Set') return left.size === right.size && this.sameMembers(left, right, kind);
    if (kind === 'WeakMap' || kind === 'WeakSet') return kernel.node < 22;
    if (kind === 'Promise') return kernel.node < 24;
    if (kind === 'Error' || left instanceof Error) {
      if (kernel.node >= 22 && hasOwn(left, 'cause') !== hasOwn(right, 'cause')) return false;
      return ['name', 'message', ...(kernel.node === 10 ? [] : ['cause', 'errors'])].every(sameAt);
    }
    // The elements of a typed array are compared as its properties.
    if (kind !== 'DataView' && !kind.endsWith('ArrayBuffer')) return true;
    const [first, second] = [left, right].map(require('web/utf8').bytesOf);
    return first.length === second.length && first.every((byte, index) => byte === second[index]);
  }

  /** Pairs each member with an equal one, trying the identical key first so that the usual case is linear. */
  sameMembers(left, right, kind) {
    const unpaired = new Map(right.entries());
    const sameValue = (value, key) => kind === 'Set' || this.equal(value, unpaired.get(key));
    const rest = [...left.entries()].filter(
      ([key, value]) => !(unpaired.has(key) && sameValue(value, key) && unpaired.delete(key)),
    );
    return rest.every(([key, value]) => {
      for (const candidate of unpaired.keys()) {
        if (this.equal(key, candidate) && sameValue(value, candidate)) return unpaired.delete(candidate);
      }
      return false;
    });
  }

  sameProperties(left, right) {
    const keysOf = (object) =>
      this.strict ? Reflect.ownKeys(object).filter((key) => isEnumerable(object, key)) : Object.keys(object);
    const keys = keysOf(left);
    return (
      keys.length === keysOf(right).length &&
      keys.every((key) => isEnumerable(right, key) && this.equal(left[key], right[key]))
    );
  }
}

/** @type {(left: unknown, right: unknown, strict: boolean) => boolean} */
function deepEqual(left, right, strict) {
  if (kernel.node === 10 && !strict) kernel.assume('Loose deep equality has the same rules in Node 10 as today');
  return new Comparison(strict).equal(left, right);
}

module.exports = { deepEqual, looselyEqual };
