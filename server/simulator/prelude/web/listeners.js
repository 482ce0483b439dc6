// The listener lists of event targets.
'use strict';
const kernel = require('kernel');

/**
 * A link in a list. A removed one keeps its `next`, because a dispatch in Node may be standing on it.
 * @typedef {object} Listener
 * @property {string} type
 * @property {Function | { handleEvent?: Function }} callback
 * @property {number} site Where the program added it.
 * @property {boolean} [capture]
 * @property {boolean} [once]
 * @property {boolean} [passive]
 * @property {boolean} [isUnstoppable] Runs even after `stopImmediatePropagation`.
 * @property {boolean} [isIdle] A cleared handler property in Node, which keeps its place.
 * @property {boolean} [isRemoved]
 * @property {Listener} [next]
 */

/** A target's method of this name is called with the type after a listener is added or removed. */
const listenersChanged = Symbol('listenersChanged');
const states = new WeakMap();

/** Gives `target` its lists. In Node, more than `limit` listeners of a type bring a warning, unless it is zero. */
function register(target, limit) {
  states.set(target, { heads: new Map(), handlers: new Map(), limit });
}

/** Undefined for anything but an event target. */
const stateOf = (target) => states.get(target);

/** @returns {Listener | undefined} */
const firstListener = (target, type) => states.get(target)?.heads.get(type)?.next;

/** @returns {Listener[]} */
function listenersOf(target, type) {
  const listeners = [];
  for (let link = firstListener(target, type); link; link = link.next) if (!link.isIdle) listeners.push(link);
  return listeners;
}

function findListener(target, type, callback, capture) {
  let link = firstListener(target, type);
  while (link && (link.callback !== callback || Boolean(link.capture) !== capture)) link = link.next;
  return link;
}

function noteChange(target, type) {
  target[listenersChanged]?.(type);
}

/** @param {Listener} listener */
function addListener(target, listener) {
  const { heads, limit } = states.get(target);
  const { type } = listener;
  if (!heads.has(type)) heads.set(type, {});
  const head = heads.get(type);
  let last = head;
  let count = 1;
  for (; last.next; last = last.next) count++;
  last.next = listener;
  if (limit > 0 && count > limit && !head.hasWarned) {
    head.hasWarned = true;
    kernel.host.warn(
      `MaxListenersExceededWarning: Possible EventTarget memory leak detected. ${count} ${type} listeners added to ` +
        `${target.constructor.name}. MaxListeners is ${limit}. Use events.setMaxListeners() to increase limit`,
    );
  }
  noteChange(target, type);
  return listener;
}

/** @param {Listener} listener */
function removeListener(target, listener) {
  if (listener.isRemoved) return;
  listener.isRemoved = true;
  let before = states.get(target).heads.get(listener.type);
  while (before.next !== listener) before = before.next;
  before.next = listener.next;
  noteChange(target, listener.type);
}

module.exports = {
  addListener,
  findListener,
  firstListener,
  listenersChanged,
  listenersOf,
  noteChange,
  register,
  removeListener,
  stateOf,
};
