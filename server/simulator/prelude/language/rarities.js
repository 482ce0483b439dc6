// Built-ins that few programs name, and whose answers depend on the locale, the garbage collector or other threads.
'use strict';
const native = require('native');
const kernel = require('kernel');
const { wrapMentioned } = require('language/wrapping');

const after = (warn, sentence) => (method, receiver, args) => (warn(sentence), Reflect.apply(method, receiver, args));

for (const { prototype } of [Number, BigInt]) {
  wrapMentioned(prototype, 'toLocaleString', after(kernel.inexact, 'This depends on the locale of the machine'));
}
wrapMentioned(
  String.prototype,
  'localeCompare',
  after(kernel.assume, 'Assumes a plain locale, but that depends on the machine'),
);

/** QuickJS frees an object as soon as nothing refers to it, and V8 whenever it likes, which is never at once. */
class WeakRef {
  #target;
  #madeAt = kernel.clock;

  constructor(target) {
    new NativeWeakRef(target);
    this.#target = target;
  }

  deref() {
    if (kernel.clock !== this.#madeAt) kernel.assume('Assumes that the garbage collector has not freed this object');
    return this.#target;
  }
}
Object.defineProperty(WeakRef.prototype, Symbol.toStringTag, { value: 'WeakRef', configurable: true });
kernel.opaque(WeakRef.prototype, 'WeakRef');

const NativeWeakRef = globalThis.WeakRef;
if (kernel.node !== 10) {
  kernel.define(globalThis, 'WeakRef', WeakRef);
  kernel.unmodelled(globalThis, '', 'FinalizationRegistry');
  kernel.unmodelled(Atomics, 'Atomics', 'waitAsync');
} else {
  // The prelude itself needs these.
  const lacking = native.mentioned('globalThis dispose asyncDispose');
  if (lacking) kernel.assume(`Assumes that Node 10 has ${lacking.split(' ')[0]}, which it does not`);
}

// The prelude's own regular expressions would overwrite these.
kernel.unmodelled(RegExp, 'RegExp', "$1 $2 $3 $4 $5 $6 $7 $8 $9 $_ $& $+ $` $'");
kernel.unmodelled(RegExp, 'RegExp', 'input lastMatch lastParen leftContext rightContext');

kernel.define(Atomics, 'wait', function wait(array, index, expected, ms) {
  if (array[index] !== expected) return 'not-equal';
  if (!(ms < Infinity)) kernel.stop('The prediction stops here: this waits for another thread');
  kernel.block(Math.floor(ms), Math.ceil(ms) + 1);
  return 'timed-out';
});

if (kernel.node > 10 && native.mentioned('prepareStackTrace')) kernel.unmodelled(Error, 'Error', 'prepareStackTrace');
