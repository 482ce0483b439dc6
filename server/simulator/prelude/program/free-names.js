// Names that the program uses and nothing here defines: real globals that are not modelled, and unknowns.
'use strict';
const kernel = require('kernel');

/** What a piece of Node code takes for granted, and the module that it comes from. */
const ASSUMED_IMPORTS = {
  fs: 'fs',
  path: 'path',
  util: 'util',
  events: 'events',
  EventEmitter: 'events',
  assert: 'assert',
};
const COMMONJS_NAMES = ['require', 'module', 'exports', '__filename', '__dirname'];

/** Those that `browser/window` defines, unless the program is a piece of one that may have its own. */
const WINDOW_STATE = /^(closed|event|frames|length|name|opener|parent|status)$/;

function defineReal(name) {
  if (name !== 'navigator') return kernel.unmodelled(globalThis, '', name);
  const make = () => require('web/members').complete({}, kernel.node ? name : 'Navigator', name);
  kernel.lazy(globalThis, name, () => kernel.opaque(make(), name));
}

const hasId = (name) => kernel.page?.some((node) => node.attributes?.some(([key, id]) => key === 'id' && id === name));

function defineElement(name) {
  kernel.host.namesElements = true;
  const get = () =>
    globalThis.document.getElementById(name) ??
    kernel.stop(`The prediction stops here: no element has the id ${name} now`);
  Object.defineProperty(globalThis, name, {
    get,
    set(value) {
      kernel.define(globalThis, name, value);
    },
    configurable: true,
  });
}

function define(name, freeNamesAreUnknown) {
  if (!kernel.node && (name === 'top' || name === 'location' || (WINDOW_STATE.test(name) && !freeNamesAreUnknown)))
    return;
  if (require(kernel.node ? 'node/global-names' : 'browser/global-names').has(name)) {
    const isModelled = !kernel.node && /^[A-Z]/.test(name) && require('browser/globals').defineClass(name);
    if (!isModelled) defineReal(name);
  } else if (hasId(name)) {
    defineElement(name);
  } else if (freeNamesAreUnknown && kernel.program.variables.includes(name)) {
    kernel.lazy(globalThis, name, () => standIn(name));
  }
}

function standIn(name) {
  if (kernel.node && Object.hasOwn(ASSUMED_IMPORTS, name)) {
    kernel.assume(`Assumes that ${name} is Node's ${ASSUMED_IMPORTS[name]} module`);
    return require('node/built-ins').load(ASSUMED_IMPORTS[name]);
  }
  if (kernel.node && COMMONJS_NAMES.includes(name)) {
    kernel.assume(`Assumes that ${name} is defined, as it is in CommonJS but not in an ES module`);
    return require('program/modules').commonJsScope(0)[name];
  }
  kernel.assume(`Assumes that ${name} is defined somewhere else`);
  return kernel.unknown(name);
}

module.exports = { define, defineReal };
