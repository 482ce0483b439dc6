// A short text for a value, made without running the program's code or looking at an unknown.
'use strict';
const kernel = require('kernel');

const DEEPEST = 2;
const MOST_ITEMS = 8;

function describe(value, depth) {
  if (kernel.isUnknown(value)) return `‹${kernel.unknowns.get(value).label}›`;
  if (typeof value === 'string') return `'${value}'`;
  if (typeof value === 'function') return 'function';
  if (Object(value) !== value) return String(value);
  const brand = kernel.brand(value);
  if (depth > DEEPEST || !['Array', 'Object', 'Error'].includes(brand)) return brand;
  const keys = (brand === 'Error' ? ['message'] : Object.keys(value)).slice(0, MOST_ITEMS);
  const items = keys.map((key) => {
    const item = describe(Object.getOwnPropertyDescriptor(value, key)?.value, depth + 1);
    return brand === 'Object' ? `${key}: ${item}` : item;
  });
  if (brand === 'Error') return `Error(${items})`;
  return brand === 'Array' ? `[${items.join(', ')}]` : `{ ${items.join(', ')} }`;
}

module.exports = { preview: (value) => describe(value, 0) };
