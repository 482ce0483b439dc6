// @ts-check
// Lists the keys of the language's built-in objects in V8's order.
'use strict';
const kernel = require('kernel');
const { namesIn } = require('web/members');

/** @type {Record<string, Record<string, string> | undefined>} */
const ORDERS = require('language/keys');

/** @param {PropertyKey} key */
const spelled = (key) => (typeof key === 'symbol' ? `[${key.description}]` : `${key}`);

/**
 * `keys` are the model's: all, or only those of one type.
 * @type {(label: string, keys: PropertyKey[], type?: 'string' | 'symbol') => PropertyKey[]}
 */
function inRealOrder(label, keys, type) {
  const rows = Object.entries(ORDERS[label] ?? {});
  const row = rows.find(([runtimes]) => runtimes.split(' ').includes(`${kernel.node || 'browser'}`));
  const real = namesIn(row?.[1] ?? '').filter((name) => !type || (name[0] === '[') === (type === 'symbol'));
  if (row && real.length === keys.length && keys.every((key) => real.includes(spelled(key))))
    return keys.sort((left, right) => real.indexOf(spelled(left)) - real.indexOf(spelled(right)));
  kernel.assume(`Assumes that ${label} has the keys that are simulated, in their order`);
  return keys;
}

module.exports = { inRealOrder };
