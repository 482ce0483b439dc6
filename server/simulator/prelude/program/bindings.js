// @ts-check
// What an ES module imports from CommonJS or from Node is fixed at one moment, and follows no later assignment.
'use strict';
const kernel = require('kernel');
const { getOwnPropertyDescriptor, ownKeys } = require('language/intrinsics');

const { apply, defineProperty } = Reflect;

/** @typedef {Map<string, () => unknown>} Bindings What reads each name. */

/** @type {WeakMap<object, Bindings>} */
const fixed = new WeakMap();

/**
 * A lazy member of the runtime is made once, for the module and its importers alike, even if it is replaced first.
 * @type {(exports: object, name: string, get: () => unknown) => () => unknown}
 */
function readerOfLazy(exports, name, get) {
  /** @type {{ value: unknown } | undefined} */
  let first;
  const remembering = () => {
    const value = apply(get, exports, []);
    first ??= { value };
    return value;
  };
  defineProperty(exports, name, { get: remembering });
  return () => {
    if (first) return first.value;
    const current = getOwnPropertyDescriptor(exports, name);
    const value = remembering();
    if (current && current.get !== remembering) defineProperty(exports, name, current);
    return value;
  };
}

/** The members of `exports` as they are now. @type {(exports: object) => Bindings} */
function bindingsNow(exports) {
  const bindings = new Map();
  for (const name of ownKeys(exports).filter((key) => typeof key === 'string')) {
    const { get, value } = getOwnPropertyDescriptor(exports, name) ?? {};
    if (!get) bindings.set(name, () => value);
    else bindings.set(name, kernel.isOwn(get) ? () => apply(get, exports, []) : readerOfLazy(exports, name, get));
  }
  return bindings;
}

/** Fixes the bindings, unless they are already. @type {(exports: any) => Bindings | undefined} */
function fix(exports) {
  if (Object(exports) !== exports || kernel.proxyTarget(exports)) return undefined;
  if (!fixed.has(exports)) fixed.set(exports, bindingsNow(exports));
  return fixed.get(exports);
}

/** @type {(exports: Record<string, unknown>, name: string) => unknown} */
function bound(exports, name) {
  const read = fix(exports)?.get(name);
  return read ? read() : exports[name];
}

module.exports = { bound, fix };
