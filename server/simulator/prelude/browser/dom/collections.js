// The array-like lists of the DOM, live or fixed.
'use strict';
const kernel = require('kernel');
const { attribute, world } = require('browser/dom/state');
const { defineInterface, illegalConstructor, inspectCustom } = require('web/interface');

/** @type {WeakMap<object, () => unknown[]>} */
const sources = new WeakMap();
const isIndex = (key) => typeof key === 'string' && /^(0|[1-9]\d*)$/.test(key);

function printsInexactly(Class) {
  Class.prototype[inspectCustom] = function () {
    kernel.inexact('A browser prints the objects of a page in its own way');
    return `${this.constructor.name} {}`;
  };
}

/** A class of lists; `borrowed` names the methods that it shares with arrays. */
function listClass(name, borrowed) {
  const Class = class {
    constructor() {
      throw illegalConstructor(name);
    }
    get length() {
      return sources.get(this)().length;
    }
    item(index) {
      return sources.get(this)()[index >>> 0] ?? null;
    }
  };
  Object.defineProperty(Class, 'name', { value: name });
  for (const key of [Symbol.iterator, ...borrowed]) Class.prototype[key] = Array.prototype[key];
  printsInexactly(Class);
  return defineInterface(Class);
}

const ITERATION = ['entries', 'keys', 'values', 'forEach'];
const NodeList = listClass('NodeList', ITERATION);
const DOMTokenList = listClass('DOMTokenList', ITERATION);
const HTMLCollection = listClass('HTMLCollection', []);

const named = (elements, name) =>
  elements.find((element) => attribute(element, 'id') === name || attribute(element, 'name') === name);

HTMLCollection.prototype.namedItem = function namedItem(name) {
  return named(sources.get(this)(), `${name}`) ?? null;
};

/** A list that shows what `compute` gives, afresh after each change to the tree. */
function liveList(Class, compute) {
  let version = -1;
  let cached;
  const items = () => {
    if (version !== world.version) cached = compute();
    version = world.version;
    return cached;
  };
  const list = new Proxy(Object.create(Class.prototype), {
    get(target, key, receiver) {
      if (isIndex(key)) return items()[key];
      if (Class === HTMLCollection && !(key in target)) return named(items(), key);
      return Reflect.get(target, key, receiver);
    },
    has: (target, key) => (isIndex(key) ? key in items() : key in target),
    ownKeys: (target) => [...Object.keys(items()), ...Reflect.ownKeys(target)],
    getOwnPropertyDescriptor(target, key) {
      if (!isIndex(key) || !(key in items())) return Reflect.getOwnPropertyDescriptor(target, key);
      return { value: items()[key], enumerable: true, configurable: true };
    },
  });
  sources.set(list, items);
  return list;
}

function staticList(nodes) {
  const list = Object.assign(Object.create(NodeList.prototype), nodes);
  sources.set(list, () => nodes);
  return list;
}

module.exports = { DOMTokenList, HTMLCollection, NodeList, liveList, printsInexactly, staticList };
