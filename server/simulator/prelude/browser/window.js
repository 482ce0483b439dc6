// The members of the window that the program names, however it reaches them: as variables, or through `this`.
'use strict';
const native = require('native');
const kernel = require('kernel');
const { wrap } = require('language/wrapping');

const { defineProperty } = Object;
const METHODS = `alert atob btoa cancelAnimationFrame cancelIdleCallback clearInterval clearTimeout confirm fetch postMessage
  prompt queueMicrotask reportError requestAnimationFrame requestIdleCallback setInterval setTimeout structuredClone`;

/** No script can redeclare or replace these. */
const fixed = (get, set) => (name) => defineProperty(globalThis, name, { get, set, configurable: false });
const replaceable = (value) => (name) => (globalThis[name] = value);

function text(name) {
  let value = '';
  const set = (given) => {
    kernel.wrote();
    value = kernel.isUnknown(given) ? given : `${given}`;
  };
  defineProperty(globalThis, name, { get: () => value, set, configurable: true });
}

/** An assignment to one of these does nothing, and that includes `var history = []`. */
const READ_ONLY = 'caches crypto customElements history indexedDB localStorage navigator sessionStorage';

let location;
const MODELLED = {
  __proto__: null,
  closed: (name) => defineProperty(globalThis, name, { value: false, configurable: true }),
  document: fixed(() => (require('browser/globals').wake(), require('browser/dom/document').document)),
  event: (name) =>
    defineProperty(globalThis, name, {
      get: () => require('web/events').currentEvent(),
      set(value) {
        kernel.define(globalThis, name, value);
      },
      configurable: true,
    }),
  frames: replaceable(globalThis),
  length: replaceable(0),
  location: fixed(
    () => (location ??= kernel.unknown('location', { isObject: true, isUnmodelled: true })),
    () => kernel.assume('Assumes that the page stays, though this sends it elsewhere'),
  ),
  name: text,
  opener: replaceable(null),
  parent: replaceable(globalThis),
  status: text,
  top: fixed(() => globalThis),
  window: fixed(() => globalThis),
};

function checkingReceiver(method, receiver, args) {
  if (receiver == null || receiver === globalThis) return Reflect.apply(method, undefined, args);
  if (method.name !== 'fetch') throw new TypeError('Illegal invocation');
  return kernel.rejected(new TypeError("Failed to execute 'fetch' on 'Window': Illegal invocation"));
}

/** A piece of a larger program means its own `name` or `event`, which `program/free-names` has made an unknown. */
const isTaken = (name) => name in globalThis && name !== 'document' && name !== 'window';

for (const name of native.mentioned(require('browser/members').window).split(' ')) {
  if (!name || isTaken(name)) continue;
  if (MODELLED[name]) MODELLED[name](name);
  else require('program/free-names').defineReal(name);
}
for (const name of native.mentioned(READ_ONLY).split(' ').filter(Boolean)) {
  const { get } = Object.getOwnPropertyDescriptor(globalThis, name);
  const set = () => kernel.assume(`Assumes that the program goes on, though window.${name} cannot be replaced`);
  defineProperty(globalThis, name, { get, set });
}
wrap(globalThis, native.mentioned(METHODS), checkingReceiver);
