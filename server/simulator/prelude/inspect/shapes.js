// Decides how each kind of object is framed when printed.
'use strict';
const kernel = require('kernel');
const { hasOwn } = require('language/intrinsics');
const { arrayEntries, bytesEntry, intrinsic, isIndex, iteratorShape, limited } = require('inspect/collections');
const { isInstance, isNamespace, title } = require('inspect/names');
const { inexactInNode10 } = require('inspect/primitives');

/**
 * @typedef {object} Shape
 * @property {string} kind Names the object when it has no prototype.
 * @property {string} [head] Text in front of the brackets.
 * @property {string} [open] The opening bracket and its label; `{` by default.
 * @property {string} [close] `}` by default.
 * @property {string} [alone] The whole text, at any depth, if there are no properties.
 * @property {string} [tooDeep] The text past the depth limit, if not the usual `[Name]`.
 * @property {ArrayLike<unknown>} [list] Set if the entries may be laid out in columns.
 * @property {() => string[]} [entries] What comes before the properties.
 * @property {(string | symbol)[]} [keys] The properties to show, if not all the object's own.
 */

const TYPED_ARRAY = Object.getPrototypeOf(Uint8Array.prototype);
const call = (method, object) => Reflect.apply(method, object, []);
const tagSuffix = ({ tag }) => (tag ? ` [${tag}]` : '');
const emptyIf = (empty, open, close) => (empty ? open + close : undefined);

/** Indices come first among an object's keys. */
function withoutIndices(keys) {
  let start = keys.length;
  while (start > 0 && !isIndex(keys[start - 1])) start--;
  return keys.slice(start);
}

/** An entry for a built-in accessor, which is shown as if it were a hidden property. */
function accessorEntries(printer, object, names) {
  return names.map((name) =>
    kernel.node === 20
      ? printer.property(object, name, false)
      : `${printer.paint(`[${name}]`, 'string')}: ${printer.child(object[name])}`,
  );
}

function arrayShape(printer, array, identity, keys) {
  const ordinary = identity.name === 'Array' && !identity.tag;
  const open = ordinary ? '[' : `${title(identity, 'Array', printer.sizeLabel(array.length))} [`;
  const alone = emptyIf(array.length === 0, open, ']');
  const entries = () => arrayEntries(printer, array);
  return { kind: 'Array', open, close: ']', alone, list: array, entries, keys: withoutIndices(keys) };
}

function typedArrayShape(printer, array, identity, keys, brand) {
  const length = intrinsic(TYPED_ARRAY, 'length', array);
  const { showHidden } = printer.options;
  const open = `${title(identity, brand, `(${length})`)} [`;
  const entries = () => {
    const items = limited(printer, call(TYPED_ARRAY.values, array), length, (item) => printer.primitive(item));
    if (!showHidden) return items;
    if (identity.name === null) kernel.inexact('The hidden properties of this typed array are not predicted');
    const label = (name) => (kernel.node === 20 ? `[${name}]` : printer.paint(`[${name}]`, 'string'));
    for (const name of ['BYTES_PER_ELEMENT', 'length', 'byteLength', 'byteOffset']) {
      items.push(`${label(name)}: ${printer.child(array[name])}`);
    }
    // The buffer counts as being on the array's own level.
    const self = printer.ancestors.pop();
    items.push(`${label('buffer')}: ${printer.nested(2, () => printer.print(array.buffer, { withoutBytes: true }))}`);
    printer.ancestors.push(self);
    return items;
  };
  const alone = emptyIf(length === 0 && !showHidden, open, ']');
  return { kind: brand, open, close: ']', alone, list: array, entries, keys: withoutIndices(keys) };
}

function keyedShape(printer, collection, identity, brand) {
  const { prototype } = brand === 'Map' ? Map : Set;
  const size = intrinsic(prototype, 'size', collection);
  const open = `${title(identity, brand, printer.sizeLabel(size))} {`;
  const print =
    brand === 'Map'
      ? (pair) => `${printer.child(pair[0])} => ${printer.child(pair[1])}`
      : (item) => printer.child(item);
  if (identity.name === null && size > printer.options.maxArrayLength) {
    kernel.inexact('How a long collection with no prototype is cut short is not predicted');
  }
  // A subclass's own iterator decides what is listed.
  const items = () => (identity.name === null ? call(prototype[Symbol.iterator], collection) : collection);
  return {
    kind: brand,
    open,
    alone: emptyIf(size === 0, open, '}'),
    entries: () => limited(printer, items(), size, print),
  };
}

function classHead(value, identity) {
  let head = `class ${(hasOwn(value, 'name') && value.name) || '(anonymous)'}`;
  if (identity.name === null) return `[${head}${tagSuffix(identity)} extends [null prototype]]`;
  if (identity.name !== 'Function') head += ` [${identity.name}]`;
  const parent = Object.getPrototypeOf(value).name;
  return `[${head}${tagSuffix(identity)}${parent ? ` extends ${parent}` : ''}]`;
}

function functionHead(printer, value, identity, brand) {
  const isOfRuntime = require('web/members').classes.has(value) || value === globalThis.DOMException;
  const isClass = isOfRuntime || /^class(?![\w$]|\s*\()/.test(call(require('language/errors').engineToString, value));
  if (isClass && kernel.node !== 10) return classHead(value, identity);
  const kind = /^(Async|Generator)/.test(brand) ? brand : 'Function';
  const { name } = value;
  const anonymous = kernel.node === 10 ? '' : ' (anonymous)';
  const label = name === '' ? anonymous : `: ${typeof name === 'string' ? name : printer.child(name, 0)}`;
  if (identity.name === null) return `[${kind} (null prototype)${label}]${tagSuffix(identity)}`;
  return `[${kind}${label}]${identity.name === kind ? '' : ` ${identity.name}`}${tagSuffix(identity)}`;
}

function functionShape(printer, value, identity, brand) {
  if (printer.options.showHidden && hasOwn(value, 'prototype')) {
    kernel.inexact('The hidden properties of a function differ between engines');
  }
  const head = functionHead(printer, value, identity, brand);
  return { kind: 'Function', head, alone: printer.paint(head, 'special') };
}

function boxedShape(printer, box, identity, keys, brand) {
  const value = call({ Number, String, Boolean, Symbol, BigInt }[brand].prototype.valueOf, box);
  const subclass = identity.name === brand ? '' : ` (${identity.name ?? 'null prototype'})`;
  const head = `[${brand}${subclass}: ${printer.primitive(value, (text) => text)}]${tagSuffix(identity)}`;
  const rest = brand === 'String' ? keys.slice(value.length) : keys;
  return { kind: brand, head, alone: printer.paint(head, brand.toLowerCase()), keys: rest };
}

/** A date or a regular expression, whose class is only named if it is not the built-in one. */
function literalShape(printer, text, identity, brand) {
  const label = title(identity, brand);
  const head = label === brand ? text : `${label} ${text}`;
  const alone = printer.paint(head, brand.toLowerCase());
  return { kind: brand, head, alone, tooDeep: brand === 'RegExp' ? alone : undefined };
}

function promiseEntry(printer, promise) {
  const [state, result] = kernel.promiseState(promise);
  if (state === 'pending') return printer.paint('<pending>', 'special');
  return (state === 'rejected' ? `${printer.paint('<rejected>', 'special')} ` : '') + printer.child(result);
}

function plainShape(identity, brand) {
  let open = `${title(identity, 'Object')} {`;
  if (identity.name === 'Object' && brand === 'Arguments') open = '[Arguments] {';
  else if (identity.name === 'Object' && !identity.tag) open = '{';
  return { kind: 'Object', open, alone: `${open}}` };
}

/** @returns {Shape} */
function shapeOf(printer, value, identity, keys, withoutBytes) {
  const brand = kernel.brand(value);
  const container = (entries) => ({ kind: brand, open: `${title(identity, brand)} {`, entries });
  if (typeof value === 'function') return functionShape(printer, value, identity, brand);
  if (isNamespace(value)) return { kind: 'Object', open: `${title(identity, 'Module')} {` };
  const listable = identity.name === null || Symbol.iterator in value;
  switch (brand) {
    case 'Array':
      return listable ? arrayShape(printer, value, identity, keys) : plainShape(identity, brand);
    case 'Map':
    case 'Set':
      return listable ? keyedShape(printer, value, identity, brand) : plainShape(identity, brand);
    case 'Map Iterator':
    case 'Set Iterator':
      return iteratorShape(printer, value, brand);
    case 'Number':
    case 'String':
    case 'Boolean':
    case 'Symbol':
    case 'BigInt':
      return identity.name === 'Object'
        ? plainShape(identity, brand)
        : boxedShape(printer, value, identity, keys, brand);
    case 'Date': {
      const valid = !Number.isNaN(call(Date.prototype.getTime, value));
      return literalShape(printer, valid ? call(Date.prototype.toISOString, value) : 'Invalid Date', identity, brand);
    }
    case 'RegExp':
      if (printer.options.colors && (kernel.node || 26) >= 26) {
        kernel.inexact('The colours within a regular expression are not predicted');
      }
      if (kernel.node === 10 && /\[.*\//.test(value.source)) inexactInNode10();
      return literalShape(printer, String(new RegExp(value)), identity, brand);
    case 'Promise':
      return container(() => [promiseEntry(printer, value)]);
    case 'WeakMap':
    case 'WeakSet':
      if (printer.options.showHidden) kernel.inexact('The contents of a weak collection are not predicted');
      return container(() => [printer.paint('<items unknown>', 'special')]);
    case 'ArrayBuffer':
    case 'SharedArrayBuffer':
      return container(() => [
        ...(withoutBytes ? [] : [bytesEntry(printer, value)]),
        ...accessorEntries(printer, value, ['byteLength']),
      ]);
    case 'DataView':
      return container(() => accessorEntries(printer, value, ['byteLength', 'byteOffset', 'buffer']));
  }
  if (listable && ArrayBuffer.isView(value)) return typedArrayShape(printer, value, identity, keys, brand);
  if (identity.name !== 'Object' && (brand === 'Error' || isInstance(value, Error))) {
    return require('inspect/errors').errorShape(printer, value, identity, keys);
  }
  return plainShape(identity, brand);
}

module.exports = { shapeOf };
