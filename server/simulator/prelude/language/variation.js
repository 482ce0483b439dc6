// The built-ins whose answers differ between runs or machines: the clock, chance, the locale and the garbage collector.
'use strict';
const native = require('native');
const kernel = require('kernel');

const { apply, construct } = Reflect;
const NativeDate = Date;
const EPOCH_MS = 1_700_000_000_000;
/** Near both ends, so that a test against any threshold goes both ways. */
const RANDOM_VALUES = [0.99, 0.01];
const RANDOM_FORKS = 4;
let randomCalls = 0;

function VirtualDate(...args) {
  if (!new.target) return `${new VirtualDate()}`;
  return construct(NativeDate, args.length > 0 ? args : [EPOCH_MS + kernel.now()], new.target);
}
Object.defineProperties(VirtualDate, { name: { value: 'Date' }, prototype: { value: Date.prototype } });
kernel.define(VirtualDate, 'now', () => EPOCH_MS + kernel.now());
kernel.define(VirtualDate, 'parse', Date.parse);
kernel.define(VirtualDate, 'UTC', Date.UTC);
kernel.define(Date.prototype, 'constructor', VirtualDate);
kernel.define(globalThis, 'Date', VirtualDate);

kernel.define(Math, 'random', function random() {
  if (native.isOnlyShown()) return 0.5;
  kernel.assume('Assumes a value for Math.random(), which varies from run to run');
  kernel.wrote();
  // Later values differ from each other, so that a loop that waits for a new one ends.
  return ++randomCalls <= RANDOM_FORKS ? RANDOM_VALUES[native.fork(2)] : (randomCalls * 0.6180339887) % 1;
});

function warnOnUse(owner, names, warn, sentence) {
  for (const name of names.split(' ')) {
    const method = owner[name];
    kernel.define(owner, name, function (...args) {
      warn(sentence);
      return apply(method, this, args);
    });
  }
}

const LOCAL = 'This depends on the time zone or locale of the machine';
const ASSUMED_LOCAL = 'Assumes UTC and a plain locale, but these depend on the machine';
warnOnUse(
  Date.prototype,
  'toString toTimeString toLocaleString toLocaleDateString toLocaleTimeString',
  kernel.inexact,
  LOCAL,
);
warnOnUse(Date.prototype, 'getTimezoneOffset getHours', kernel.assume, ASSUMED_LOCAL);
warnOnUse(Number.prototype, 'toLocaleString', kernel.inexact, LOCAL);
warnOnUse(String.prototype, 'localeCompare', kernel.assume, ASSUMED_LOCAL);

// QuickJS frees an object as soon as nothing refers to it, and V8 whenever it likes.
kernel.unmodelled(globalThis, '', 'FinalizationRegistry WeakRef');
kernel.unmodelled(Atomics, 'Atomics', 'waitAsync');
kernel.unmodelled(RegExp, 'RegExp', '$1 $2 $3 lastMatch');
kernel.define(Atomics, 'wait', (array, index, expected, ms) => {
  if (array[index] !== expected) return 'not-equal';
  if (!(ms < Infinity)) kernel.stop('The prediction stops here: this waits for another thread');
  kernel.block(Math.floor(ms), Math.ceil(ms) + 1);
  return 'timed-out';
});
