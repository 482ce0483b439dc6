// The printed entries of arrays, maps, sets, their iterators and binary data.
'use strict';
const kernel = require('kernel');
const { hasOwn } = require('language/intrinsics');
const { counted } = require('inspect/primitives');

const limitOf = (printer) => Math.max(0, printer.options.maxArrayLength);
const more = (count, noun = 'item') => `... ${counted(count, `more ${noun}`)}`;

/** Reads a built-in accessor past whatever the object or its class put in front of it. */
const intrinsic = (prototype, key, object) => Reflect.get(prototype, key, object);

/** Prints as many of the `size` items as the options allow, then says how many are left. */
function limited(printer, items, size, print) {
  const entries = [];
  for (const item of items) {
    if (entries.length >= limitOf(printer)) break;
    entries.push(print(item));
  }
  if (entries.length < size) entries.push(more(size - entries.length));
  return entries;
}

function arrayEntries(printer, array) {
  const entries = [];
  let filled;
  let cursor = 0;
  let index = 0;
  while (index < array.length && entries.length < limitOf(printer)) {
    if (hasOwn(array, index)) {
      entries.push(printer.propertyValue(array, index++, 2));
      continue;
    }
    // A run of holes can be billions long, so jump to the next key.
    filled ??= Object.keys(array).filter(isIndex);
    while (Number(filled[cursor]) < index) cursor++;
    const end = Number(filled[cursor] ?? array.length);
    entries.push(printer.paint(`<${counted(end - index, 'empty item')}>`, 'undefined'));
    index = end;
  }
  if (index < array.length) entries.push(more(array.length - index));
  return entries;
}

/** @type {(key: string | symbol) => boolean} */
const isIndex = (key) => typeof key === 'string' && String(key >>> 0) === key && key !== '4294967295';

function bytesEntry(printer, buffer) {
  if (require('language/intrinsics').isDetached(buffer)) return printer.paint('(detached)', 'special');
  const bytes = new Uint8Array(buffer);
  const shown = Array.from(bytes.subarray(0, limitOf(printer)), (byte) => byte.toString(16).padStart(2, '0'));
  const rest = shown.length < bytes.length ? ` ${more(bytes.length - shown.length, 'byte')}` : '';
  return `${printer.paint('[Uint8Contents]', 'special')}: <${shown.join(' ')}${rest}>`;
}

const drained = new WeakMap();

/** What a map or set iterator has left. The engine cannot peek, so the iterator is drained and then replays. */
function remainingItems(iterator, brand) {
  if (!drained.has(iterator)) {
    const { next } = (brand === 'Map Iterator' ? new Map() : new Set()).values();
    const items = Array.from({ [Symbol.iterator]: () => ({ next: () => Reflect.apply(next, iterator, []) }) });
    const state = { items, position: 0 };
    drained.set(iterator, state);
    const replay = () => {
      kernel.assume('A collection does not change after its iterator is printed');
      return state.position < items.length
        ? { value: items[state.position++], done: false }
        : { value: undefined, done: true };
    };
    if (!Reflect.defineProperty(iterator, 'next', { value: replay, writable: true, configurable: true })) {
      kernel.stop('Printing a frozen iterator is not modelled');
    }
  }
  const { items, position } = drained.get(iterator);
  const isPair = (item) => kernel.brand(Object(item)) === 'Array' && item.length === 2;
  const paired = items.every((item) => isPair(item) && (brand === 'Map Iterator' || Object.is(item[0], item[1])));
  if (paired) kernel.inexact('An iterator over entries cannot be told from one over pairs, so its label may differ');
  return { items: items.slice(position), paired: paired && items.length > 0 };
}

/** The shape of a map or set iterator; see `inspect/shapes`. */
function iteratorShape(printer, iterator, brand) {
  const { items, paired } = remainingItems(iterator, brand);
  const label = paired ? brand.replace('Iterator', 'Entries') : brand;
  const pair = ([key, value]) =>
    printer.nested(2, () =>
      printer.arrange([printer.child(key, 0), printer.child(value, 0)], { open: '[', close: ']' }),
    );
  const print = paired ? pair : (item) => printer.child(item);
  return { kind: brand, open: `[${label}] {`, entries: () => limited(printer, items, items.length, print) };
}

module.exports = { arrayEntries, bytesEntry, intrinsic, isIndex, iteratorShape, limited, remainingItems };
