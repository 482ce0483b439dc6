// @ts-check
// Caveats for `with`. Its other half is `src/instrument/with.rs`.
'use strict';
const kernel = require('kernel');
const { getOwnPropertyDescriptor, ownKeys } = require('language/intrinsics');

const { getPrototypeOf } = Object;

/** @param {object | null} object @returns {boolean} */
function runsCodeOnLookup(object) {
  if (object === null) return false;
  if (kernel.proxyTarget(object)) return true;
  const getters = ownKeys(object).map((key) => getOwnPropertyDescriptor(object, key)?.get);
  return getters.some((get) => get && kernel.isOwn(get)) || runsCodeOnLookup(getPrototypeOf(object));
}

/** @type {(site: number, object: unknown) => unknown} */
function scope(site, object) {
  if (runsCodeOnLookup(Object(object)))
    kernel.within(site, () => kernel.assume('Assumes that names are looked up in this object as often as in V8'));
  return object;
}

/**
 * Gives the check for a value that is assigned to `name`. `objects` are those of `with`, innermost first.
 * @type {(site: number, name: string, objects: any[]) => (value: unknown) => unknown}
 */
function keepsHolder(site, name, objects) {
  const holder = () => objects.findIndex((object) => name in Object(object) && !object[Symbol.unscopables]?.[name]);
  const before = holder();
  return (value) => {
    if (holder() !== before)
      kernel.within(site, () => kernel.assume(`Assumes that this assigns to the ${name} that was in scope before`));
    return value;
  };
}

module.exports = { keepsHolder, scope };
