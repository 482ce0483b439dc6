// `await using` and `AsyncDisposableStack`, with V8's ticks.
'use strict';
const kernel = require('kernel');
const { SuppressedError, Symbol } = require('language/intrinsics');

const { apply } = Reflect;

function checkDisposer(dispose) {
  if (typeof dispose === 'function') return dispose;
  throw require('language/wording').setMessage(new TypeError(), undefined, 'not a function');
}

function disposer(value, isAsync) {
  if (value == null) return undefined;
  const asyncMethod = isAsync ? value[Symbol.asyncDispose] : undefined;
  if (asyncMethod != null) {
    checkDisposer(asyncMethod);
    return () => apply(asyncMethod, value, []);
  }
  const method = Object(value) === value ? value[Symbol.dispose] : undefined;
  if (typeof method !== 'function') throw new TypeError('Symbol(Symbol.dispose) is not a function');
  const dispose = () => void apply(method, value, []);
  return isAsync ? async () => dispose() : dispose;
}

/** The resources of one block. Its own function awaits each value that `dispose` yields. */
function resources() {
  const held = [];
  let failure;
  const scope = {
    held,
    add(isAsync, value) {
      held.push({ isAsync, dispose: disposer(value, isAsync) });
      return value;
    },
    fail(error) {
      failure = {
        error: failure ? new SuppressedError(error, failure.error, 'An error was suppressed during disposal') : error,
      };
    },
    *dispose() {
      let needsAwait = false;
      let hasAwaited = false;
      for (const { isAsync, dispose } of held.splice(0).reverse()) {
        if (!isAsync && needsAwait && !hasAwaited) {
          needsAwait = false;
          yield;
        }
        needsAwait ||= isAsync && !dispose;
        try {
          const result = dispose?.();
          if (!isAsync || !dispose) continue;
          hasAwaited = true;
          yield result;
        } catch (error) {
          scope.fail(error);
        }
      }
      if (needsAwait && !hasAwaited) yield;
    },
    finish() {
      if (failure) throw failure.error;
    },
  };
  return scope;
}

class AsyncDisposableStack {
  #scope = resources();
  #isDisposed = false;

  get disposed() {
    return this.#isDisposed;
  }

  #open() {
    if (this.#isDisposed) throw new ReferenceError('The AsyncDisposableStack is already disposed');
    return this.#scope;
  }

  use(value) {
    return this.#open().add(true, value);
  }

  adopt(value, dispose) {
    this.#open();
    checkDisposer(dispose);
    this.defer(() => dispose(value));
    return value;
  }

  defer(dispose) {
    this.#open().held.push({ isAsync: true, dispose: checkDisposer(dispose) });
  }

  move() {
    const moved = new AsyncDisposableStack();
    moved.#scope = this.#open();
    this.#isDisposed = true;
    return moved;
  }

  async disposeAsync() {
    if (this.#isDisposed) return;
    const scope = this.#open();
    this.#isDisposed = true;
    for (const step of scope.dispose()) {
      try {
        await step;
      } catch (error) {
        scope.fail(error);
      }
    }
    scope.finish();
  }
}
const { prototype } = AsyncDisposableStack;
kernel.define(prototype, Symbol.asyncDispose, prototype.disposeAsync);
Object.defineProperty(prototype, Symbol.toStringTag, { value: 'AsyncDisposableStack', configurable: true });
require('language/owners').add('AsyncDisposableStack', AsyncDisposableStack);

module.exports = { AsyncDisposableStack, resources };
