// Gives a host object the real members that are not modelled, as unknowns. Only those that the program names are made.
'use strict';
const native = require('native');
const kernel = require('kernel');

/** The objects whose keys differ from the real ones. */
const partial = new WeakSet();

function realNames(key) {
  if (!kernel.node) return require('browser/members')[key] ?? '';
  const groups = require('node/members')[key];
  let names = '';
  for (const versions in groups) if (versions.includes(kernel.node)) names += ` ${groups[versions]}`;
  return names;
}

/** `key` picks the row of `node/members` or `browser/members`. */
function complete(object, key, label = key) {
  for (const name of native.mentioned(realNames(key)).split(' ')) {
    if (name && !(name in object)) kernel.unmodelled(object, label, name);
  }
  partial.add(object);
  return object;
}

module.exports = { complete, partial };
