// Replaces built-in functions with ones that look the same.
'use strict';
const native = require('native');
const kernel = require('kernel');

/** `around` gets the original, the receiver and the arguments. */
function wrap(owner, names, around) {
  for (const name of names.split(' ')) {
    const method = owner[name];
    if (typeof method !== 'function') continue;
    const wrapper = {
      [name](...args) {
        return around(method, this, args);
      },
    }[name];
    kernel.define(owner, name, Object.defineProperty(wrapper, 'length', { value: method.length }));
  }
}

/** Leaves alone the functions that the program does not name. */
const wrapMentioned = (owner, names, around) => wrap(owner, native.mentioned(names), around);

module.exports = { wrap, wrapMentioned };
