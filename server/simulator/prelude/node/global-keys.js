// Gives Node's global object its real enumerable keys, in their order, for programs that name it.
'use strict';
const kernel = require('kernel');

const SHARED = `global clearImmediate setImmediate clearInterval clearTimeout setInterval setTimeout queueMicrotask
  structuredClone atob btoa performance fetch`;
const LAST = { 20: 'crypto', 22: 'navigator crypto', 24: 'crypto navigator', 26: 'crypto navigator sessionStorage' };

if (LAST[kernel.node]) {
  for (const name of `${SHARED} ${LAST[kernel.node]}`.split(/\s+/)) {
    if (!(name in globalThis)) require('program/free-names').define(name, false);
    const descriptor = Object.getOwnPropertyDescriptor(globalThis, name);
    delete globalThis[name];
    Object.defineProperty(globalThis, name, { ...descriptor, enumerable: true });
  }
  kernel.host.hasRealGlobalKeys = true;
}
