// Terminal colours, for the `colors` option.
'use strict';

const colors = {
  __proto__: null,
  reset: [0, 0],
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  underline: [4, 24],
  blink: [5, 25],
  inverse: [7, 27],
  hidden: [8, 28],
  strikethrough: [9, 29],
  gray: [90, 39],
  grey: [90, 39],
};
['Black', 'Red', 'Green', 'Yellow', 'Blue', 'Magenta', 'Cyan', 'White'].forEach((hue, index) => {
  colors[hue.toLowerCase()] = [30 + index, 39];
  colors[`${hue.toLowerCase()}Bright`] = [90 + index, 39];
  colors[`bg${hue}`] = [40 + index, 49];
  colors[`bg${hue}Bright`] = [100 + index, 49];
});

const styles = {
  __proto__: null,
  special: 'cyan',
  number: 'yellow',
  bigint: 'yellow',
  boolean: 'yellow',
  undefined: 'grey',
  null: 'bold',
  string: 'green',
  symbol: 'green',
  date: 'magenta',
  regexp: 'red',
  module: 'underline',
};

/** @type {(text: string, style: string) => string} */
function paint(text, style) {
  const codes = colors[styles[style]];
  return codes ? `\x1b[${codes[0]}m${text}\x1b[${codes[1]}m` : text;
}

module.exports = { colors, paint, styles };
