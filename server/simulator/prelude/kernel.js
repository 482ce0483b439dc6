// What all of the prelude builds on: tasks, sites, caveats and the way to the natives.
//
// A site is a number that names a node of the program. The splices keep the current one up to date, and caveats,
// prints and tasks are credited to it. Prelude code must call `wrote()` when it changes anything that a later callback
// could see, or else the explorer takes two such callbacks to commute.
'use strict';
const native = require('native');

const { apply } = Reflect;
const { defineProperty, getOwnPropertyDescriptor, getPrototypeOf } = Object;
const { toString } = Function.prototype;
const PROMISE_STATES = ['pending', 'fulfilled', 'rejected'];
const AsyncGeneratorFunction = getPrototypeOf(async function* () {});

/** An unknown delay is more likely a wait than a yield. */
const ASSUMED_DELAY = 1000;

const tasks = new Map();
const unknowns = new WeakMap();

const kernel = {
  /** Node's major version, or 0 in a browser. */
  node: require('version'),
  /** The Node or browser half. */
  host: null,
  /** What the parent knows of the program: see `Bundle::new`. */
  program: null,
  page: null,
  /** Virtual milliseconds, leaving out lag. It depends only on the order of tasks. */
  clock: 0,
  unknowns,
  /** The scene for a function or an event is being set, and nothing is reported. */
  isMuted: false,
  /** How often the run has leaned on something that is not known. */
  looks: 0,
  /** The program has taken up a function of `Math` whose last digit differs between engines. */
  hasRoughNumbers: false,

  /** Taken now, since a program may replace them before the file that needs them is loaded. */
  resolved: Promise.resolve.bind(Promise),
  rejected: Promise.reject.bind(Promise),

  site: native.site,
  wrote: native.wrote,
  then: native.then,
  proxyTarget: native.proxyTarget,
  /** The run goes on under this assumption. */
  assume: native.assume,
  /** The order holds, but some text may differ. */
  inexact: native.inexact,
  /** Ends the prediction, and does not return. */
  stop: native.stop,

  invoke(site, callback, receiver, args) {
    native.at(site);
    return apply(callback, receiver, args);
  },

  /** Credits what `work` does to `site`, and then comes back to the current one. */
  within(site, work) {
    const current = native.site();
    native.at(site);
    return native.at(current, work());
  },

  /** `kind` and `details` are what `scheduling.rs` makes an effect of. Gives the task's id. */
  schedule(kind, queue, api, callback, ...details) {
    const id = native.schedule(kind, queue, api, kernel.clock, ...details);
    tasks.set(id, { queue, callback, site: native.site(), due: kernel.clock + (kind === 'timer' ? details[0] : 0) });
    return id;
  },

  /** Work that takes `trips` turns of the loop or more, and up to `windowMs` if that is known. */
  background: (api, callback, trips = 1, windowMs = undefined) =>
    kernel.schedule('background', 'io', api, callback, trips, windowMs),

  cancel(id) {
    if (tasks.delete(id)) native.cancel(id);
  },

  hasTasks: () => tasks.size > 0,

  /** Forgets a task that another has replaced. */
  forget: (id) => tasks.delete(id),

  /** Makes all that is scheduled so far do nothing. */
  dropTasks() {
    for (const id of [...tasks.keys()]) kernel.cancel(id);
  },

  runTask(id) {
    const { queue, callback, site, due } = tasks.get(id);
    tasks.delete(id);
    if (due > kernel.clock) kernel.clock = due;
    native.begin(queue, site, id, kernel.clock);
    callback();
  },

  /** Starts a job that was never in a queue. */
  begin: (queue, site) => native.begin(queue, site, undefined, kernel.clock),

  microtask(api, callback) {
    const site = native.site();
    native.enqueue(() => {
      native.react(site, api);
      try {
        callback();
      } catch (error) {
        kernel.host.uncaught(error);
      }
    });
  },

  block(leastMs, mostMs) {
    kernel.clock += leastMs;
    native.tell('block', leastMs, mostMs);
  },

  /** Loading a module takes up to this long. */
  loading(mostMs) {
    if (mostMs > 1) kernel.block(0, mostMs);
    else native.tell('work', mostMs * 1000);
  },

  assumedDelay() {
    kernel.assume(`Assumes that this unknown delay is ${ASSUMED_DELAY} ms`);
    return ASSUMED_DELAY;
  },

  now: () => (kernel.clock += native.readClock()),

  promiseState(value) {
    const state = PROMISE_STATES[native.promiseState(value)];
    if (!state) return undefined;
    native.subscribe(value);
    return [state, native.promiseResult(value)];
  },

  brand(object) {
    const name = native.className(object);
    if (name === 'Function' && /^[^{]*\{;return \$ll\.generate/.test(apply(toString, object, []))) {
      // A method is only found to be one when it is looked at.
      Reflect.setPrototypeOf(object, AsyncGeneratorFunction);
    }
    if (name === 'Function' && getPrototypeOf(object) === AsyncGeneratorFunction) return 'AsyncGeneratorFunction';
    const tag =
      name === 'Object' && getPrototypeOf(object) === null && getOwnPropertyDescriptor(object, Symbol.toStringTag);
    return tag?.value === 'Module' ? 'Module' : name;
  },

  /** Whether a function is the program's own. */
  isOwn: (callback) => apply(toString, callback, []).includes('$ll'),

  stackOf: (error) => getOwnPropertyDescriptor(error, 'stack')?.value,

  isUnknown: (value) => unknowns.has(value),
  unknown: (label, traits) => require('unknown/value').create(label, traits),

  describe(value) {
    kernel.inexact(`The value of ${unknowns.get(value).label} is unknown, so the printed text is not exact`);
    return `‹${unknowns.get(value).label}›`;
  },

  /** Defines a property whose value is made on first use. */
  lazy(object, name, make, enumerable = false) {
    defineProperty(object, name, {
      get() {
        const value = make();
        Reflect.defineProperty(object, name, { value, writable: true });
        return value;
      },
      set(value) {
        defineProperty(this ?? object, name, { value, writable: true, configurable: true, enumerable });
      },
      configurable: true,
      enumerable,
    });
  },

  /** Defines a method or global as the runtimes do: not enumerable. */
  define: (object, name, value) => defineProperty(object, name, { value, writable: true, configurable: true }),

  /** For real members that are not modelled. */
  unmodelled(object, label, names) {
    for (const name of names.split(' ')) {
      kernel.lazy(object, name, () => kernel.unknown(label ? `${label}.${name}` : name, { isUnmodelled: true }));
    }
    return object;
  },

  /** Makes `object` print as its name, with a caveat. */
  opaque(object, name) {
    const print = () => (kernel.inexact(`How the runtime prints ${name} is not predicted`), `‹${name}›`);
    return kernel.define(object, Symbol.for('nodejs.util.inspect.custom'), print);
  },

  missedEvent: (emit, listen, name) => native.evidence('missed', listen, name, emit),
  heardEvent: (listen) => native.evidence('heard', listen),
  listenerAdded: (site, target, type) => kernel.host.listenerAdded?.(site, target, type),
};

module.exports = kernel;
