// Counts the time of built-ins that go through a whole array or text, in which the engine does not poll.
'use strict';
const native = require('native');
const kernel = require('kernel');
const { wrapMentioned } = require('language/wrapping');

const { apply } = Reflect;
const { isArray } = Array;
const ITEMS_PER_MICROSECOND = 100;
const CHARACTERS_PER_MICROSECOND = 20;

function charge(size, perMicrosecond) {
  if (size >= perMicrosecond) native.tell('work', size / perMicrosecond);
}

wrapMentioned(Array.prototype, 'includes indexOf lastIndexOf', (search, array, args) => {
  if (isArray(array) && !kernel.proxyTarget(array)) charge(array.length, ITEMS_PER_MICROSECOND);
  return apply(search, array, args);
});

if (native.mentioned('JSON')) {
  wrapMentioned(JSON, 'parse stringify', (convert, _, args) => {
    const result = apply(convert, JSON, args);
    const text = convert.name === 'parse' ? args[0] : result;
    if (typeof text === 'string') charge(text.length, CHARACTERS_PER_MICROSECOND);
    return result;
  });
}
