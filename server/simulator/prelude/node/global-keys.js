// Gives Node's global object its real enumerable keys, in their order.
'use strict';
const kernel = require('kernel');
const { namesIn } = require('web/members');

const SHARED = `global clearImmediate setImmediate clearInterval clearTimeout setInterval setTimeout queueMicrotask
  structuredClone atob btoa performance fetch`;
const LAST = { 20: 'crypto', 22: 'navigator crypto', 24: 'crypto navigator', 26: 'crypto navigator sessionStorage' };

if (LAST[kernel.node]) {
  for (const name of namesIn(`${SHARED} ${LAST[kernel.node]}`)) {
    const descriptor = Object.getOwnPropertyDescriptor(globalThis, name);
    delete globalThis[name];
    if (descriptor.get) kernel.lazy(globalThis, name, descriptor.get, true);
    else globalThis[name] = descriptor.value;
  }
  kernel.host.hasRealGlobalKeys = true;
}
