// Listing the keys of a host object raises a caveat, since the model has them in another order, or has others.
'use strict';
const kernel = require('kernel');
const { getOwnPropertyDescriptor } = require('language/intrinsics');
const { wrap } = require('language/wrapping');
const { partial } = require('web/members');

const { apply, getPrototypeOf } = Reflect;
const { host } = kernel;
/** These have lazy members that are plain values in the runtime. */
const LAZY_OWNERS = [globalThis, Array, Atomics, Error, Math];

const assumeKeys = () => kernel.assume('Assumes that this object of the runtime has only the keys that are simulated');

function isPartial(value, isEnumerable) {
  if (value === globalThis) return !isEnumerable || !host.hasRealGlobalKeys;
  return partial.has(value) || host.isHandle?.(value);
}

/** For `for…in`, and for a spread into an object. */
function listed(site, value, isInherited) {
  for (let holder = value; Object(holder) === holder && !kernel.proxyTarget(holder); holder = getPrototypeOf(holder)) {
    if (isPartial(holder, true)) kernel.within(site, assumeKeys);
    if (!isInherited) break;
  }
  return value;
}

const checking = (isEnumerable) => (method, receiver, args) => {
  if (isPartial(args[0], isEnumerable)) assumeKeys();
  return apply(method, receiver, args);
};

partial.add(require('console'));
wrap(Object, 'entries keys values', checking(true));
wrap(JSON, 'stringify', checking(false));
wrap(Object, 'getOwnPropertyNames', checking(false));
wrap(Reflect, 'ownKeys', checking(false));
wrap(Object, 'assign', (assign, receiver, args) => {
  for (let index = 1; index < args.length; index++) if (isPartial(args[index], true)) assumeKeys();
  return apply(assign, receiver, args);
});

function describing(describe, receiver, args) {
  const descriptor = apply(describe, receiver, args);
  const owner = args[0];
  const mayBeLazy = descriptor?.get && (LAZY_OWNERS.includes(owner) || partial.has(owner));
  // The accessors of a prototype need an instance.
  if (!mayBeLazy || kernel.isOwn(descriptor.get) || getOwnPropertyDescriptor(owner, 'constructor')) return descriptor;
  apply(descriptor.get, owner, []);
  return apply(describe, receiver, args);
}
for (const owner of [Object, Reflect]) wrap(owner, 'getOwnPropertyDescriptor', describing);

module.exports = { listed };
