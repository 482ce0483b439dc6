// For programs that list or test keys. Listing those of a host object raises a caveat, since the model has others.
'use strict';
const kernel = require('kernel');
const { wrapMentioned } = require('language/wrapping');

const { getOwnPropertyDescriptor } = Object;

function isPartial(value, method) {
  if (value === globalThis) return method !== 'keys' || !kernel.host.hasRealGlobalKeys;
  // Reading `process` would load it.
  if (value && value === getOwnPropertyDescriptor(globalThis, 'process')?.value) return kernel.node > 0;
  if (value === require('console') || (kernel.node && require('node/timers').isHandle(value))) return true;
  return require('web/members').partial.has(value);
}

function checked(method, receiver, args) {
  if (!kernel.isUnknown(args[0]) && isPartial(args[0], method.name))
    kernel.assume('Assumes that this object of the runtime has only the keys that are simulated');
  return Reflect.apply(method, receiver, args);
}

kernel.host.listsKeys = true;
wrapMentioned(Object, 'entries getOwnPropertyNames keys values', checked);
wrapMentioned(Reflect, 'ownKeys', checked);
