// Chooses the parts of the prelude that only a program with certain words in it needs.
'use strict';
const native = require('native');
const kernel = require('kernel');

let isLoaded = false;
let isRequireLookedInto;

function load() {
  if (isLoaded) return;
  isLoaded = true;
  const loadFor = (words, file) => native.mentioned(words) && require(file);
  if (!kernel.node) require('browser/window');
  else {
    loadFor('stringify', 'node/timer-json');
    loadFor('global globalThis', 'node/global-keys');
    loadFor(
      '_argv _called _destroyed _idleNext _idlePrev _idleStart _idleTimeout _onImmediate _onTimeout _repeat _timerArgs',
      'node/timer-fields',
    );
  }
  if (native.mentioned('setTimeout setInterval scheduler timeout'))
    loadFor('includes indexOf lastIndexOf JSON', 'language/slow-built-ins');
  loadFor('Math', 'language/rough-math');
  loadFor('message parse', 'language/argument-errors');
  loadFor(
    'Atomics FinalizationRegistry RegExp WeakRef asyncDispose dispose globalThis localeCompare prepareStackTrace toLocaleString',
    'language/rarities',
  );
  loadFor(
    'entries getOwnPropertyDescriptor getOwnPropertyDescriptors getOwnPropertyNames hasOwn hasOwnProperty keys ownKeys values',
    'web/reflection',
  );
}

const looksIntoRequire = () =>
  (isRequireLookedInto ??= Boolean(
    kernel.node &&
    native.mentioned('require module') &&
    native.mentioned('cache extensions isPreloading load paths resolve _compile'),
  ));

module.exports = { load, looksIntoRequire };
