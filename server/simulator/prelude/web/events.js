// EventTarget, and the one entry to events for the rest of the prelude.
'use strict';
/* global DOMException */
const kernel = require('kernel');
const { currentEvent, dispatch, dispatchInSteps } = require('web/dispatch');
const { CustomEvent, Event, MessageEvent, PHASES, eventStates } = require('web/event');
const { defineHandlers } = require('web/handlers');
const { checkCount, defineInterface, failedTo, illegalThis, inspectAs, inspectCustom } = require('web/interface');
const lists = require('web/listeners');

const action = (method) => `execute '${method}' on 'EventTarget'`;
const wrongType = (...details) => require('node/arguments').wrongType(...details);

/** In a browser, a bare `addEventListener(…)` means the window's. */
function targetOf(receiver) {
  const target = receiver ?? globalThis;
  if (!lists.stateOf(target)) throw illegalThis('EventTarget');
  return target;
}

/** False for the null and undefined that both runtimes let pass. */
function isListener(callback, method) {
  if (Object(callback) === callback) return true;
  if (callback === undefined || callback === null) return false;
  if (kernel.node) throw wrongType('listener', 'an instance of EventListener', callback);
  throw failedTo(action(method), "parameter 2 is not of type 'Object'.");
}

function readOptions(options) {
  if (Object(options) === options) return options;
  if (kernel.node && options !== undefined && options !== null && typeof options !== 'boolean') {
    throw wrongType('options', 'of type object', options);
  }
  return { capture: options };
}

/** A browser keeps scrolling smooth by not waiting for these. */
const isPassiveByDefault = (target, type) =>
  !kernel.node &&
  ['touchstart', 'touchmove', 'wheel', 'mousewheel'].includes(type) &&
  (target === globalThis || ['#document', 'HTML', 'BODY'].includes(target.nodeName));

/** False for an unknown signal, which is taken never to abort. */
function isUsableSignal(signal) {
  if (signal === undefined) return false;
  if (kernel.node) return require('node/abort-errors').checkSignal('options.signal', signal);
  return require('web/abort').checkBrowserSignal(
    signal,
    `${action('addEventListener')}: Failed to read the 'signal' property from 'AddEventListenerOptions'`,
  );
}

function checkDispatchable(event) {
  const state = eventStates.get(event);
  if (!state) {
    if (kernel.node) throw wrongType('event', 'an instance of Event', event);
    throw failedTo(action('dispatchEvent'), "parameter 1 is not of type 'Event'.");
  }
  if (state.phase === PHASES.NONE) return;
  if (kernel.node) {
    const message = `The event "${state.type}" is already being dispatched`;
    throw require('node/errors').codedError(Error, 'ERR_EVENT_RECURSION', message);
  }
  const message = `Failed to ${action('dispatchEvent')}: The event is already being dispatched.`;
  throw new DOMException(message, 'InvalidStateError');
}

class EventTarget {
  constructor() {
    lists.register(this, kernel.node ? require('node/events').defaultMaxListeners : 0);
  }

  addEventListener(type, callback, options = undefined) {
    const site = kernel.site();
    const target = targetOf(this);
    checkCount(arguments.length, ['type', 'listener'], action('addEventListener'));
    const { capture, once, passive, signal } = readOptions(options);
    const hasSignal = isUsableSignal(signal);
    if (!isListener(callback, 'addEventListener')) {
      if (kernel.node)
        kernel.host.warn(
          `AddEventListenerArgumentTypeWarning: addEventListener called with ${callback} which has no effect.`,
        );
      return;
    }
    if (hasSignal && signal.aborted) return;
    const listener = { type: `${type}`, callback, site, capture: !!capture, once: !!once };
    listener.passive = !!(passive ?? isPassiveByDefault(target, listener.type));
    if (lists.findListener(target, listener.type, callback, listener.capture)) return;
    if (hasSignal) require('web/abort').whenAborted(signal, () => lists.removeListener(target, listener));
    lists.addListener(target, listener);
    kernel.listenerAdded(site, target, listener.type);
  }

  removeEventListener(type, callback, options = undefined) {
    const target = targetOf(this);
    checkCount(arguments.length, ['type', 'listener'], action('removeEventListener'));
    if (!isListener(callback, 'removeEventListener')) return;
    // Before version 26, Node ignores a bare `true` here.
    const capture =
      kernel.node && kernel.node < 26
        ? options?.capture === true
        : Boolean(Object(options) === options ? options.capture : options);
    const listener = lists.findListener(target, `${type}`, callback, capture);
    if (listener) lists.removeListener(target, listener);
  }

  dispatchEvent(event) {
    const target = targetOf(this);
    checkCount(arguments.length, ['event'], action('dispatchEvent'));
    if (kernel.isUnknown(event)) {
      kernel.assume('Assumes that no listener hears this event, whose type is unknown');
      return kernel.unknown('dispatchEvent()');
    }
    checkDispatchable(event);
    return dispatch(target, event, false);
  }

  [inspectCustom](...how) {
    return inspectAs(this, {}, ...how);
  }
}
defineInterface(EventTarget);
if (kernel.node) EventTarget[Symbol.for('nodejs.event_target')] = true;

/** Turns an object that already exists, such as the global one, into an event target. */
function makeTarget(object) {
  lists.register(object, 0);
  if (!(object instanceof EventTarget)) Object.setPrototypeOf(object, Object.create(EventTarget.prototype));
  return object;
}

module.exports = {
  EventTarget,
  Event,
  CustomEvent,
  MessageEvent,
  currentEvent,
  defineHandlers,
  dispatch,
  dispatchInSteps,
  listenerCount: (target, type) => lists.listenersOf(target, type).length,
  listenersChanged: lists.listenersChanged,
  makeTarget,
};
