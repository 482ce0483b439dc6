// Wraps the promise methods so that each reaction says where it was asked for. No wrapper costs a tick.
'use strict';
const native = require('native');
const kernel = require('kernel');

const { apply } = Reflect;
const { then: nativeThen } = Promise.prototype;
const REJECTED = 2;

/** While a combinator subscribes to its inputs: what to do after each of its reactions. */
let afterReaction;

function tagged(handler, site, after) {
  if (typeof handler !== 'function') return handler;
  return (value) => {
    native.react(site, 'then');
    const result = handler(value);
    after?.();
    return result;
  };
}

const methods = {
  then(onFulfilled, onRejected) {
    const site = native.subscribe(this);
    const after = afterReaction;
    return apply(nativeThen, this, [tagged(onFulfilled, site, after), tagged(onRejected, site, after)]);
  },
};

/** QuickJS leaves the message out. */
function nameAggregateError(promise) {
  const reason = native.promiseState(promise) === REJECTED && native.promiseResult(promise);
  if (reason instanceof AggregateError && !reason.message) require('language/errors').finishAggregate(reason);
}

function wrapCombinator(name) {
  const combine = Promise[name];
  const waitsForAll = name.startsWith('all');
  const wrapper = {
    [name](inputs) {
      const outer = afterReaction;
      const id = native.nextId();
      let result;
      afterReaction = () => {
        if (name === 'any') nameAggregateError(result);
        if (waitsForAll) native.joined(id, native.promiseState(result) > 0);
        else kernel.wrote();
      };
      try {
        result = apply(combine, this, [inputs]);
      } finally {
        afterReaction = outer;
      }
      if (name === 'any') nameAggregateError(result);
      return result;
    },
  };
  kernel.define(Promise, name, wrapper[name]);
}

// As a method, it is no constructor.
kernel.define(Promise.prototype, 'then', methods.then);
['all', 'allSettled', 'any', 'race'].forEach(wrapCombinator);
kernel.lazy(Array, 'fromAsync', () => require('language/iteration').fromAsync);
kernel.lazy(globalThis, 'AsyncDisposableStack', () => require('language/resources').AsyncDisposableStack);

kernel.define(globalThis, 'queueMicrotask', function queueMicrotask(callback) {
  kernel.microtask('queueMicrotask', kernel.host.checkCallback(callback, 'queueMicrotask'));
});
