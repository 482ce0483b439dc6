// How many terminal columns a text takes.
'use strict';
const kernel = require('kernel');

const INVISIBLE = /(?!\xad)[\p{Cc}\p{Cf}\p{Me}\p{Mn}]/u;
const WIDE =
  /[\p{Emoji_Presentation}\u1100-\u115f\u2329\u232a\u2630-\u2637\u268a-\u268f\u2e80-\u303e\u3041-\u3247\u3250-\ua4c6\ua960-\ua97c\uac00-\ud7a3\uf900-\ufaff\ufe10-\ufe19\ufe30-\ufe6b\uff01-\uff60\uffe0-\uffe6\u{16fe0}-\u{1b2fb}\u{1d300}-\u{1d376}\u{1f200}-\u{1f265}\u{20000}-\u{3fffd}]/u;

/** @type {(text: string) => string} */
// eslint-disable-next-line no-control-regex
const withoutColors = (text) => text.replace(/\x1b\[[\d;]*m/g, '');

/** @type {(text: string) => number} */
function width(text) {
  if (/^[ -~]*$/.test(text)) return text.length;
  const shown = withoutColors(text).normalize('NFC');
  if (shown.includes('\x1b')) kernel.inexact('The width of text with terminal commands in it is not predicted');
  let columns = 0;
  for (const character of shown) {
    if (WIDE.test(character)) columns += 2;
    else if (!INVISIBLE.test(character)) columns += 1;
  }
  return columns;
}

module.exports = { width, withoutColors };
