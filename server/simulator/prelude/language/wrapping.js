// Replaces built-in functions with ones that look the same.
'use strict';
const kernel = require('kernel');

const { defineProperty, getPrototypeOf, setPrototypeOf } = Object;

/** @typedef {(method: Function, receiver: unknown, args: unknown[]) => unknown} Around */

/** @type {(method: Function, around: Around, name?: string) => Function} */
function wrapped(method, around, name = method.name) {
  const wrapper = {
    [name](...args) {
      return around(method, this, args);
    },
  }[name];
  return defineProperty(wrapper, 'length', { value: method.length });
}

/** @type {(owner: object, names: string, around: Around) => void} */
function wrap(owner, names, around) {
  for (const name of names.split(' ')) {
    const method = owner[name];
    if (typeof method === 'function') owner[name] = wrapped(method, around, name);
  }
}

/**
 * For a class that can be called without `new`. Gives the wrapper, which its instances then have as their constructor.
 * @type {(Class: Function, around: (Class: Function, args: unknown[], newTarget: Function) => object) => Function}
 */
function wrapClass(Class, around) {
  const Wrapper = function (...args) {
    return around(Class, args, new.target ?? Wrapper);
  };
  defineProperty(Wrapper, 'name', { value: Class.name });
  defineProperty(Wrapper, 'length', { value: Class.length });
  defineProperty(Wrapper, 'prototype', { value: Class.prototype, writable: false });
  defineProperty(Class.prototype, 'constructor', { value: Wrapper });
  if (globalThis[Class.name] === Class) kernel.define(globalThis, Class.name, Wrapper);
  const parent = getPrototypeOf(Class);
  return setPrototypeOf(Wrapper, parent.prototype?.constructor ?? parent);
}

module.exports = { wrap, wrapClass, wrapped };
