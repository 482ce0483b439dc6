// The Event class and the subclasses that Node and browsers share.
'use strict';
const kernel = require('kernel');
const { checkCount, defineInterface, inspectAs, inspectCustom } = require('web/interface');

/**
 * @typedef {object} EventState
 * @property {string} type
 * @property {object | null} target
 * @property {object | null} currentTarget
 * @property {object[]} path The targets that the event is passing through, innermost first.
 * @property {number} phase Zero unless it is being dispatched.
 * @property {Record<string, unknown>} fields What a subclass adds.
 */

/** @type {WeakMap<object, EventState>} */
const eventStates = new WeakMap();
const PHASES = { NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 };

function read(event) {
  const state = eventStates.get(event);
  if (!state) throw require('web/interface').illegalThis('Event');
  return state;
}

function change(event, changes) {
  Object.assign(read(event), changes);
}

function cancel(event) {
  const { cancelable, isInPassiveListener } = read(event);
  if (cancelable && !isInPassiveListener) change(event, { defaultPrevented: true });
}

class Event {
  constructor(type, init = undefined) {
    checkCount(arguments.length, ['type'], `construct '${new.target.name}'`);
    if (init !== undefined && init !== null && Object(init) !== init) {
      if (kernel.node) throw require('node/arguments').wrongType('options', 'of type object', init);
      const { name } = new.target;
      throw new TypeError(`Failed to construct '${name}': The provided value is not of type '${name}Init'.`);
    }
    eventStates.set(this, {
      type: `${type}`,
      bubbles: Boolean(init?.bubbles),
      cancelable: Boolean(init?.cancelable),
      composed: Boolean(init?.composed),
      defaultPrevented: false,
      isTrusted: false,
      isStopped: false,
      isStoppedAtOnce: false,
      isInPassiveListener: false,
      target: null,
      currentTarget: null,
      path: [],
      phase: PHASES.NONE,
      fields: {},
    });
    if (!kernel.node) Object.defineProperty(this, 'isTrusted', { get: () => read(this).isTrusted, enumerable: true });
  }

  get srcElement() {
    return read(this).target;
  }
  get eventPhase() {
    return read(this).phase;
  }
  get returnValue() {
    return !read(this).defaultPrevented;
  }
  set returnValue(value) {
    if (!value && !kernel.node) cancel(this);
  }
  get cancelBubble() {
    return read(this).isStopped;
  }
  set cancelBubble(value) {
    if (value) change(this, { isStopped: true });
  }
  composedPath() {
    return [...read(this).path];
  }
  preventDefault() {
    cancel(this);
  }
  stopPropagation() {
    change(this, { isStopped: true });
  }
  stopImmediatePropagation() {
    change(this, { isStopped: true, isStoppedAtOnce: true });
  }
  initEvent(type, bubbles = false, cancelable = false) {
    if (read(this).phase !== PHASES.NONE) return;
    change(this, { type: `${type}`, bubbles: Boolean(bubbles), cancelable: Boolean(cancelable) });
    if (!kernel.node) change(this, { defaultPrevented: false, isStopped: false, isStoppedAtOnce: false });
  }
  [inspectCustom](...how) {
    kernel.inexact('A printed event shows the time when it was made');
    const { type, defaultPrevented, cancelable } = read(this);
    return inspectAs(this, { type, defaultPrevented, cancelable, timeStamp: 0 }, ...how);
  }
}

function defineGetters(prototype, names, get) {
  for (const name of names) {
    Object.defineProperty(prototype, name, {
      get() {
        return get(read(this), name);
      },
      enumerable: true,
      configurable: true,
    });
  }
}

defineGetters(
  Event.prototype,
  ['type', 'target', 'currentTarget', 'bubbles', 'cancelable', 'composed', 'defaultPrevented', 'isTrusted'],
  (state, name) => state[name],
);
defineInterface(Event);
kernel.unmodelled(Event.prototype, 'event', 'timeStamp');
Object.assign(Event, PHASES);
if (!kernel.node) Object.assign(Event.prototype, PHASES);

function converted(given, usual, field) {
  if (kernel.isUnknown(given)) return given;
  if (field === 'ports' || (field === 'source' && given !== null))
    kernel.assume(`Assumes that the event accepts this as its ${field}`);
  if (typeof usual === 'string') return `${given}`;
  return typeof usual === 'boolean' ? Boolean(given) : given;
}

/** A subclass whose read-only fields come from the constructor's second argument, else from `defaults`. */
function eventClass(name, Base, defaults) {
  const names = Object.keys(defaults);
  const Class = class extends Base {
    constructor(...args) {
      super(...args);
      const { fields } = read(this);
      for (const field of names) {
        const given = args[1]?.[field];
        fields[field] = given === undefined ? defaults[field] : converted(given, defaults[field], field);
      }
    }
  };
  Object.defineProperties(Class, { name: { value: name }, length: { value: 1 } });
  defineGetters(Class.prototype, names, (state, field) => state.fields[field]);
  return defineInterface(Class);
}

const CustomEvent = eventClass('CustomEvent', Event, { detail: null });
const MessageEvent = eventClass('MessageEvent', Event, {
  data: null,
  origin: '',
  lastEventId: '',
  source: null,
  ports: Object.freeze([]),
});
kernel.unmodelled(MessageEvent.prototype, 'event', 'initMessageEvent');
if (!kernel.node) {
  CustomEvent.prototype.initCustomEvent = function initCustomEvent(type, bubbles, cancelable, detail = null) {
    this.initEvent(type, bubbles, cancelable);
    read(this).fields.detail = detail;
  };
}

module.exports = { Event, CustomEvent, MessageEvent, PHASES, eventClass, eventStates, cancel };
