// The private fields of timer handles, which old packages read and write.
'use strict';
const kernel = require('kernel');
const { assumeUnread, complete } = require('web/members');
const { Immediate, Timeout, stateOf } = require('node/timers');

const NO_CALLBACK = kernel.node >= 26 ? undefined : null;
const isFunction = (value) => typeof value === 'function';
const givenArguments = ({ args }) => (args.length > 0 ? args : undefined);
const isDestroyed = ({ id, isCleared, isRunning }) => Boolean(isCleared || (id === undefined && !isRunning));

/**
 * @param {(state: object) => unknown} read
 * @param {(value: unknown) => object | false} [changesFor] What a write changes in the state, if it is modelled.
 */
function field({ prototype }, name, read, changesFor) {
  Object.defineProperty(prototype, name, {
    get() {
      return stateOf(this) && read(stateOf(this));
    },
    set(value) {
      const changes = changesFor?.(value);
      if (changes && stateOf(this)) Object.assign(stateOf(this), changes);
      else assumeUnread(name);
    },
    configurable: true,
  });
}

field(Timeout, '_destroyed', isDestroyed);
if (kernel.node > 10) {
  field(
    Timeout,
    '_idleTimeout',
    (state) => (state.isCleared || state.isLastRound ? -1 : state.delay),
    (value) => value === -1 && { isLastRound: true },
  );
  field(
    Timeout,
    '_repeat',
    (state) => (state.repeats ? state.delay : null),
    (value) => !value && { repeats: false },
  );
  field(
    Timeout,
    '_onTimeout',
    (state) => (state.isCleared ? NO_CALLBACK : state.callback),
    (callback) => (isFunction(callback) ? { callback } : !callback && { callback, repeats: false }),
  );
  field(Timeout, '_timerArgs', givenArguments, (args) => Array.isArray(args) && { args });
}
complete(Timeout.prototype, 'timeout');
complete(Immediate.prototype, 'immediate');

// A real timer that waits is part of a circular list, which `JSON.stringify` refuses.
Object.defineProperty(Object.getPrototypeOf(Timeout.prototype), 'toJSON', {
  get: () => kernel.assume('Assumes that this timer can be turned into JSON, but one that waits is circular'),
});
