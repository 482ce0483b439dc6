// Gives a host object the real members that are not modelled, as unknowns.
'use strict';
const kernel = require('kernel');

/** The objects whose keys differ from the real ones, in order or in which are enumerable. */
const partial = new WeakSet();
/** The classes that the runtime writes in JavaScript, and so prints as classes. */
const classes = new WeakSet();
/** The runtime itself reads these back. */
const INTERNAL = /^(_|(emitWarning|reallyExit)$)/;
/** These are plain objects here, and have a class in the runtime. */
const INSTANCES = /^(a file|a module|navigator|performance|process\.stdout|stats)$/i;

function realNames(key) {
  if (!kernel.node) return require('browser/members')[key] ?? '';
  const groups = require('node/members')[key];
  let names = '';
  for (const versions in groups) if (versions.includes(kernel.node)) names += ` ${groups[versions]}`;
  return names;
}

/** The words of a list that may go over several lines. @type {(list: string) => string[]} */
const namesIn = (list) => list.replaceAll('\n', ' ').split(' ').filter(Boolean);

const assumeUnread = (label) => kernel.assume(`Assumes that setting ${label} changes nothing that the runtime does`);

/** `key` picks the row of `node/members` or `browser/members`. */
function complete(object, key, label = key) {
  for (const name of namesIn(realNames(key))) {
    if (name in object) continue;
    kernel.lazy(object, name, () => kernel.unknown(`${label}.${name}`, { isUnmodelled: true }));
    if (kernel.node && INTERNAL.test(name)) watchWrites(object, name, `${label}.${name}`);
  }
  if (INSTANCES.test(key)) kernel.unmodelled(object, label, 'constructor');
  partial.add(object);
  return object;
}

function watchWrites(object, name, label) {
  let member;
  Object.defineProperty(object, name, {
    get: () => (member ??= kernel.unknown(label, { isUnmodelled: true })),
    set(value) {
      assumeUnread(label);
      kernel.define(this, name, value);
    },
  });
}

module.exports = { assumeUnread, classes, complete, namesIn, partial };
