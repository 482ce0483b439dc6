// Listing the keys of a host object raises a caveat, since the model has them in another order, or has others. Those of
// the language's own objects are put right.
'use strict';
const kernel = require('kernel');
const { fromEntries, getOwnPropertyDescriptor, hasOwn, ownKeys } = require('language/intrinsics');
const { owners } = require('language/owners');
const { wrap } = require('language/wrapping');
const { classes, partial } = require('web/members');

const { apply, getPrototypeOf } = Reflect;
const { host } = kernel;
/** These have lazy members that are plain values in the runtime. */
const LAZY_OWNERS = [globalThis, Array, Atomics, Error, Math];

const assumeKeys = () => kernel.assume('Assumes that this object of the runtime has only the keys that are simulated');

function isPartial(value, isEnumerable) {
  if (value === globalThis) return !isEnumerable || !host.hasRealGlobalKeys;
  return partial.has(value) || host.isHandle?.(value);
}

/** An object and its prototypes, up to the first proxy. */
function lineage(value) {
  const holders = [];
  for (let holder = value; Object(holder) === holder && !kernel.proxyTarget(holder); holder = getPrototypeOf(holder))
    holders.push(holder);
  return holders;
}

/** For `for…in`, and for a spread into an object. */
function listed(site, value, isInherited) {
  if (isInherited ? lineage(value).some((holder) => isPartial(holder, true)) : isPartial(value, true))
    kernel.within(site, assumeKeys);
  return value;
}

const checking = (isEnumerable) => (method, receiver, args) => {
  if (isPartial(args[0], isEnumerable)) assumeKeys();
  return apply(method, receiver, args);
};

/** Node keeps the state of an event or a signal under symbols. */
function listingSymbols(method, receiver, args) {
  const hasState = (holder) =>
    partial.has(holder) && classes.has(getOwnPropertyDescriptor(holder, 'constructor')?.value);
  if (isPartial(args[0], false) || (kernel.node && lineage(args[0]).some(hasState))) assumeKeys();
  return apply(method, receiver, args);
}

function realKeys(owner, keys, type) {
  if (owners.has(owner)) return require('language/key-order').inRealOrder(owners.get(owner), keys, type);
  return typeof owner === 'function' && type !== 'symbol' ? require('language/sloppy').withNames(owner, keys) : keys;
}

const ordering = (list, type) => (method, receiver, args) => realKeys(args[0], list(method, receiver, args), type);

const isSloppyMember = (owner, key) =>
  (key === 'arguments' || key === 'caller') && require('language/sloppy').owns(owner, key);

function describingAll(method, receiver, args) {
  const [owner, found] = [args[0], checking(false)(method, receiver, args)];
  if ((typeof owner !== 'function' && !owners.has(owner)) || kernel.proxyTarget(owner)) return found;
  const describe = (key) => describing(getOwnPropertyDescriptor, undefined, [owner, key]);
  return fromEntries(realKeys(owner, ownKeys(found)).map((key) => [key, describe(key)]));
}

/** For a key that the model's object does not have as its own. */
function reallyOwns(object, key) {
  if (isSloppyMember(object, key)) return true;
  // `process` gets most of its members when one is first looked for.
  if (partial.has(object)) return key in object && hasOwn(object, key);
  if (host.isHandle?.(object) && typeof key === 'string' && key[0] === '_') assumeKeys();
  return false;
}

partial.add(require('console'));
wrap(Object, 'entries keys values', checking(true));
wrap(JSON, 'stringify', checking(false));
wrap(Object, 'getOwnPropertyDescriptors', describingAll);
wrap(Object, 'getOwnPropertyNames', ordering(checking(false), 'string'));
wrap(Reflect, 'ownKeys', ordering(listingSymbols));
wrap(Object, 'getOwnPropertySymbols', ordering(listingSymbols, 'symbol'));
wrap(Object, 'hasOwn', (_, __, args) => hasOwn(args[0], args[1]) || reallyOwns(args[0], args[1]));
wrap(
  Object.prototype,
  'hasOwnProperty',
  (has, receiver, args) => apply(has, receiver, args) || reallyOwns(receiver, args[0]),
);
wrap(Object, 'assign', (assign, receiver, args) => {
  for (let index = 1; index < args.length; index++) if (isPartial(args[index], true)) assumeKeys();
  return apply(assign, receiver, args);
});

function describing(describe, receiver, args) {
  const descriptor = apply(describe, receiver, args);
  const owner = args[0];
  if (!descriptor && isSloppyMember(owner, args[1])) return require('language/sloppy').describe(owner, args[1]);
  const mayBeLazy = descriptor?.get && (LAZY_OWNERS.includes(owner) || partial.has(owner));
  // The accessors of a prototype need an instance.
  if (
    !mayBeLazy ||
    kernel.isOwn(descriptor.get) ||
    getOwnPropertyDescriptor(owner, 'constructor')?.value ||
    args[1] === 'constructor'
  )
    return descriptor;
  if (kernel.isUnknown(apply(descriptor.get, owner, []))) assumeKeys();
  return apply(describe, receiver, args);
}
for (const owner of [Object, Reflect]) wrap(owner, 'getOwnPropertyDescriptor', describing);

module.exports = { listed };
