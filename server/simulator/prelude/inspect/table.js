// Draws the text of `console.table`.
'use strict';
const kernel = require('kernel');
const { hasOwn } = require('language/intrinsics');
const { remainingItems } = require('inspect/collections');
const { inspect } = require('inspect/inspect');
const { inexactInNode10, isObject } = require('inspect/primitives');
const { width } = require('inspect/width');

function cellText(value) {
  const record = typeof value === 'object' && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
  const depth = record && Object.keys(value).length > 2 ? -1 : 0;
  return inspect(value, { depth, maxArrayLength: 3, breakLength: Infinity });
}

/** @type {(columns: string[][]) => string} Each column is its heading and then its cells, with holes. */
function draw(columns) {
  const filled = columns.map((column) => Array.from(columns[0], (_, row) => column[row] ?? ''));
  const sizes = filled.map((column) => column.reduce((size, cell) => Math.max(size, width(cell)), 0));
  const rule = (left, middle, right) => left + sizes.map((size) => '─'.repeat(size + 2)).join(middle) + right;
  const padded = (cell, size) => {
    const room = size - width(cell);
    const before = kernel.node === 10 ? Math.floor(room / 2) : 0;
    return ' '.repeat(before) + cell + ' '.repeat(room - before);
  };
  const [headings, ...rows] = filled[0].map(
    (_, row) => `│ ${filled.map((column, index) => padded(column[row], sizes[index])).join(' │ ')} │`,
  );
  return [rule('┌', '┬', '┐'), headings, rule('├', '┼', '┤'), ...rows, rule('└', '┴', '┘')].join('\n');
}

function iterationColumns(items, isMap) {
  const column = (heading, pick) => [heading, ...items.map((item, index) => cellText(pick(item, index)))];
  const indices = column('(iteration index)', (_, index) => index);
  if (!isMap) return [indices, column('Values', (item) => item)];
  return [indices, column('Key', (pair) => pair[0]), column('Values', (pair) => pair[1])];
}

function recordColumns(data, wanted) {
  const indices = Object.keys(data);
  // An object and not a map, so that numeric headings come first.
  const named = { __proto__: null };
  const values = ['Values'];
  indices.forEach((index, position) => {
    const item = data[index];
    const hasFields = isObject(item) && !kernel.isUnknown(item);
    if (!hasFields && (!wanted || isObject(item))) {
      values[position + 1] = cellText(item);
      return;
    }
    for (const key of wanted ?? Object.keys(item)) {
      named[key] ??= [String(key)];
      if (hasFields && hasOwn(item, key)) named[key][position + 1] = cellText(item[key]);
    }
  });
  return [['(index)', ...indices], ...Object.values(named), ...(values.length > 1 ? [values] : [])];
}

/** @type {(data: unknown, columns?: string[]) => string | undefined} */
function table(data, columns) {
  if (columns !== undefined && !Array.isArray(columns)) {
    throw require('node/arguments').wrongType('properties', 'an instance of Array', columns);
  }
  if (!isObject(data) || kernel.isUnknown(data) || typeof data === 'function') return undefined;
  if (kernel.node === 10) inexactInNode10();
  const brand = kernel.brand(data);
  if (brand === 'Map' || brand === 'Set') return draw(iterationColumns([...data], brand === 'Map'));
  if (brand !== 'Map Iterator' && brand !== 'Set Iterator') return draw(recordColumns(data, columns));
  const { items, paired } = remainingItems(data, brand);
  return draw(
    iterationColumns(
      paired && brand === 'Set Iterator' ? [].concat(...items) : items,
      paired && brand === 'Map Iterator',
    ),
  );
}

module.exports = { table };
