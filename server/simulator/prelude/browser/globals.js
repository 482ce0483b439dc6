// The browser's global object.
'use strict';
const kernel = require('kernel');
const { HANDLER_TYPES, WINDOW_TYPES } = require('browser/handler-types');
const { defineLazily } = require('web/globals');

const WINDOW_EVENTS = `${HANDLER_TYPES} ${WINDOW_TYPES}`;

/** Makes the window an event target. */
function wake() {
  if (kernel.host.window) return;
  kernel.host.window = globalThis;
  for (const name of EVENT_NAMES) delete globalThis[name];
  const { defineHandlers, makeTarget } = require('web/events');
  defineHandlers(makeTarget(globalThis), WINDOW_EVENTS);
}

const EVENT_NAMES = [
  'addEventListener',
  'removeEventListener',
  'dispatchEvent',
  ...WINDOW_EVENTS.split(' ').map((type) => `on${type}`),
];
for (const name of EVENT_NAMES) {
  const get = () => (wake(), globalThis[name]);
  const set = (value) => (wake(), (globalThis[name] = value));
  Object.defineProperty(globalThis, name, { get, set, configurable: true });
}

function ask(name) {
  return (message = '') => {
    kernel.print(`${message}\n`, 0);
    return name === 'alert' ? undefined : kernel.unknown(`the answer to ${name}`, { isData: true });
  };
}

Object.assign(globalThis, require('browser/timers'), {
  window: globalThis,
  self: globalThis,
  reportError: kernel.host.reportError,
});
Object.assign(globalThis, { alert: ask('alert'), confirm: ask('confirm'), prompt: ask('prompt') });
require('web/signing').sign(globalThis, 'globalThis');
kernel.define(globalThis, Symbol.toStringTag, 'Window');
kernel.opaque(globalThis, 'window');
defineLazily('browser/frames', 'requestAnimationFrame cancelAnimationFrame requestIdleCallback cancelIdleCallback');
defineLazily('browser/messaging', 'MessageChannel MessagePort postMessage');
defineLazily('browser/request', 'XMLHttpRequest');
defineLazily('browser/scheduler', 'scheduler');

/** The class of this name, if it is one of the DOM's or the events'. */
function modelledClass(name) {
  if (!/^[A-Z]/.test(name)) return undefined;
  const file = name.endsWith('Event')
    ? require('browser/event-types')
    : (wake(), require('browser/dom/document').classes);
  return Object.hasOwn(file, name) ? file[name] : undefined;
}

module.exports = { modelledClass, wake };
