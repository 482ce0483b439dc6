// @ts-check
// What `fs.stat` gives for a known file. Programs make thousands, so they share the accessors of their unknown members.
'use strict';
const kernel = require('kernel');
const { partial, realNames } = require('web/members');

const { create, getOwnPropertyDescriptors } = Object;
const members = getOwnPropertyDescriptors(kernel.opaque({}, 'file status'));

for (const name of [...realNames('stats'), 'constructor']) {
  members[name] = {
    get() {
      const value = kernel.unknown(`stats.${name}`, { isUnmodelled: true });
      Reflect.defineProperty(this, name, { value, writable: true });
      return value;
    },
    set(value) {
      kernel.define(this, name, value);
    },
    configurable: true,
  };
}

/** @param {boolean} isFolder */
function createStats(isFolder) {
  const stats = create(Object.prototype, members);
  kernel.define(stats, 'isFile', () => !isFolder);
  kernel.define(stats, 'isDirectory', () => isFolder);
  partial.add(stats);
  return stats;
}

module.exports = { create: createStats };
