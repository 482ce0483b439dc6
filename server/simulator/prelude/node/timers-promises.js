// `timers/promises`: ordinary timers and immediates whose callback settles a promise.
'use strict';
const kernel = require('kernel');
const { Promise } = require('language/intrinsics');
const timers = require('node/timers');

const abortError = (signal) => require('node/abort-errors').abortError(signal);
const whenAborted = (signal, callback) => require('node/abort-errors').listenOnce(signal, 'abort', callback);

function check(delay, options) {
  const { invalidType } = require('node/errors');
  if (delay !== undefined && typeof delay !== 'number' && !kernel.isUnknown(delay) && kernel.node > 10) {
    throw invalidType('delay', 'number', delay);
  }
  if (Object(options) !== options) throw invalidType('options', 'object', options);
  return options.signal !== undefined && require('node/abort-errors').checkSignal('options.signal', options.signal);
}

function waitFor(start, delay, options) {
  let isAbortable;
  try {
    isAbortable = check(delay, options);
  } catch (error) {
    return kernel.rejected(error);
  }
  const { signal, ref = true } = options;
  if (isAbortable && signal.aborted) return kernel.rejected(abortError(signal));
  let onAbort;
  const promise = new Promise((resolve, reject) => {
    const handle = start(resolve);
    if (!ref) handle.unref();
    onAbort = () => {
      handle[Symbol.dispose]();
      reject(abortError(signal));
    };
  });
  if (!isAbortable) return promise;
  const stopListening = whenAborted(signal, onAbort);
  // Node's own `finally` goes through a promise of its own, which costs these ticks.
  return new Promise((resolve, reject) => {
    const cleaned = new Promise((...settlers) => promise.then(...settlers)).finally(stopListening);
    cleaned.then(resolve, reject);
  });
}

const setTimeout = (delay, value, options = {}) =>
  waitFor((resolve) => timers.start('timers.promises.setTimeout', resolve, delay, [value]), delay, options);

const setImmediate = (value, options = {}) =>
  waitFor((resolve) => timers.startImmediate('timers.promises.setImmediate', resolve, [value]), undefined, options);

function* rounds(delay, value, options) {
  const { wait } = require('language/async-generator');
  const { signal, ref = true } = options;
  const isAbortable = check(delay, options);
  if (isAbortable && signal.aborted) throw abortError(signal);
  let [due, wake] = [0, undefined];
  const notify = (outcome) => {
    wake?.(outcome?.());
    wake = undefined;
  };
  const interval = timers.start('timers.promises.setInterval', () => (due++, notify()), delay, [], true);
  if (!ref) interval.unref();
  const onAbort = () => (interval.close(), notify(() => kernel.rejected(abortError(signal))));
  const stopListening = isAbortable && whenAborted(signal, onAbort);
  try {
    while (!(isAbortable && signal.aborted)) {
      if (due === 0) yield wait(new Promise((resolve) => (wake = resolve)));
      for (; due > 0; due--) yield value;
    }
    throw abortError(signal);
  } finally {
    interval.close();
    if (isAbortable) stopListening();
  }
}

module.exports = {
  setTimeout,
  setImmediate,
  setInterval: (delay, value, options = {}) =>
    require('language/async-generator').generate(rounds(delay, value, options)),
  scheduler: { wait: (delay, options) => setTimeout(delay, undefined, options), yield: () => setImmediate() },
};
