// Arranges the printed entries of one object: on one line, in columns, or one to a line.
'use strict';
const kernel = require('kernel');

const widths = () => require('inspect/width');
const COMMA = ', '.length;
const MOST_ENTRIES_WITHOUT_COLUMNS = 6;

/** How many columns make a list look roughly square; 1 if its entries are too long or too uneven. */
function columnCount(sizes, entryCount, indent, { breakLength, compact }) {
  let widest = 0;
  let total = 0;
  for (const size of sizes) {
    widest = Math.max(widest, size + COMMA);
    total += size + COMMA;
  }
  if (widest * 3 + indent >= breakLength || (widest > 8 && total <= widest * 5)) return 1;
  const typical = Math.max(widest - 3 - Math.sqrt(widest - total / entryCount), 1);
  // A character is about 2.5 times as tall as it is wide.
  const square = Math.round(Math.sqrt(2.5 * typical * sizes.length) / typical);
  return Math.min(square, Math.floor((breakLength - indent) / widest), compact * 4, 15);
}

/** The rows of a list laid out in columns, or the entries themselves if columns do not suit them. */
function inColumns(entries, list, indent, options) {
  // The last entry of a list that was cut short says how much is missing, and keeps its own line.
  const cells = entries.length > options.maxArrayLength ? entries.slice(0, -1) : entries;
  const sizes = cells.map(widths().width);
  const count = columnCount(sizes, entries.length, indent, options);
  if (!(count > 1)) return entries;

  const columnSizes = [];
  sizes.forEach((size, index) => (columnSizes[index % count] = Math.max(columnSizes[index % count] ?? 0, size)));
  const alignRight = entries.every((_, index) => typeof list[index] === 'number' || typeof list[index] === 'bigint');
  const rows = [];
  let row = '';
  cells.forEach((cell, index) => {
    const gap = ' '.repeat(columnSizes[index % count] - sizes[index]);
    row += alignRight ? gap + cell : cell;
    if ((index + 1) % count === 0 || index === cells.length - 1) {
      rows.push(row);
      row = '';
    } else {
      row += alignRight ? ', ' : `, ${gap}`;
    }
  });
  return rows.concat(entries.slice(cells.length));
}

function fits(entries, taken, { breakLength, colors }) {
  let length = taken + entries.length;
  for (const entry of entries) length += (colors ? widths().withoutColors(entry) : entry).length;
  return length <= breakLength;
}

/** The `compact: true` style, where entries start on the line of the opening bracket. */
function packed(entries, { head, open, close }, indent, options) {
  const start = head ? `${open} ${head}` : open;
  const checksEntries = (kernel.node || 26) >= 26 && options.breakLength === Infinity;
  const multiline = [head, ...(checksEntries ? entries : [])].some((text) => text.includes('\n'));
  if (!multiline && fits(entries, 0, options)) return `${start} ${entries.join(', ')} ${close}`;
  const newline = `\n${' '.repeat(indent + 2)}`;
  return `${start}${start.length === 1 ? ' ' : newline}${entries.join(`,${newline}`)} ${close}`;
}

/**
 * @param {string[]} entries
 * @param {{ head: string, open: string, close: string, list?: ArrayLike<unknown> }} frame
 * @param {number} indent
 * @param {number} height Levels between this object and the last one opened inside it.
 * @param {object} options
 */
function arrange(entries, frame, indent, height, options) {
  if (options.compact === true) return packed(entries, frame, indent, options);
  const { head, open, close, list } = frame;
  const start = head ? `${head} ${open}` : open;
  let rows = entries;
  if (options.compact >= 1) {
    if (list && entries.length > MOST_ENTRIES_WITHOUT_COLUMNS) rows = inColumns(entries, list, indent, options);
    const taken = indent + head.length + open.length + rows.length + 10;
    if (height < options.compact && rows.length === entries.length && fits(rows, taken, options)) {
      const line = `${start} ${rows.join(', ')} ${close}`;
      if (!line.includes('\n')) return line;
    }
  }
  const newline = `\n${' '.repeat(indent)}`;
  return `${start}${newline}  ${rows.join(`,${newline}  `)}${newline}${close}`;
}

module.exports = { arrange };
