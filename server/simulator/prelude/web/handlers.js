// Handler properties such as `onmessage`, each of which stands for one listener.
'use strict';
const kernel = require('kernel');
const { cancel } = require('web/event');
const { addListener, noteChange, removeListener, stateOf } = require('web/listeners');

const getHandler = (target, type) => stateOf(target)?.handlers.get(type)?.handler ?? null;

function runHandler(handler, target, event) {
  if (typeof handler !== 'function') return undefined;
  if (kernel.node) return Reflect.apply(handler, target, [event]);
  // `window.onerror` takes the details one by one, and cancels by returning true instead of false.
  const isOnError = target === globalThis && event.type === 'error' && event[Symbol.toStringTag] === 'ErrorEvent';
  const args = isOnError ? [event.message, event.filename, event.lineno, event.colno, event.error] : [event];
  if (Reflect.apply(handler, target, args) === isOnError) cancel(event);
}

/** Replacing a handler keeps its place among the listeners. Clearing it gives the place up, except in Node. */
function setHandler(target, type, value) {
  const site = kernel.site();
  const { handlers } = stateOf(target);
  const isCallable = typeof value === 'function';
  let listener = handlers.get(type);
  if (!kernel.node && Object(value) !== value) {
    handlers.delete(type);
    if (listener) removeListener(target, listener);
    return;
  }
  const isNew = !listener;
  listener ??= { type, callback: (event) => runHandler(listener.handler, target, event) };
  listener.site = site;
  listener.handler = kernel.node >= 26 && !isCallable ? null : value;
  listener.isIdle = !isCallable;
  handlers.set(type, listener);
  if (isNew) addListener(target, listener);
  else noteChange(target, type);
  if (isCallable) kernel.listenerAdded(site, target, type);
}

/**
 * Defines an `on…` property for each of the space-separated `types`.
 * @param {(owner: object) => object} [targetOf] Where the listener goes, if not on the object itself.
 */
function defineHandlers(object, types, targetOf = (owner) => owner ?? globalThis) {
  for (const type of types.split(' ')) {
    Object.defineProperty(object, `on${type}`, {
      get() {
        return getHandler(targetOf(this), type);
      },
      set(value) {
        setHandler(targetOf(this), type, value);
      },
      enumerable: true,
      configurable: true,
    });
  }
}

module.exports = { defineHandlers };
