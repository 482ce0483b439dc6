// The text of primitive values: all that printing needs until it meets an object.
'use strict';
const kernel = require('kernel');

const SHORT_ESCAPES = { '\b': '\\b', '\t': '\\t', '\n': '\\n', '\f': '\\f', '\r': '\\r', '\\': '\\\\' };

/** @type {(character: string) => string} */
function escapeCharacter(character) {
  const code = character.charCodeAt(0);
  if (code > 0xff) return `\\u${code.toString(16)}`;
  return SHORT_ESCAPES[character] ?? `\\x${code.toString(16).toUpperCase().padStart(2, '0')}`;
}

/** @type {(text: string, mark?: string) => string} */
function escapeText(text, mark = "'") {
  if (kernel.node === 10 && /[^\n\t\r -~\xa0-\uffff]|\p{Cs}/u.test(text)) inexactInNode10();
  const escaped = text.replace(/[\p{Cc}\p{Cs}\\]/gu, escapeCharacter);
  return mark === "'" ? escaped.replace(/'/g, "\\'") : escaped;
}

/** Quotes with the first mark that needs no escaping. @type {(text: string) => string} */
function quote(text) {
  let mark = "'";
  if (kernel.node !== 10 && text.includes("'")) {
    if (!text.includes('"')) mark = '"';
    else if (!text.includes('`') && !text.includes('${')) mark = '`';
  }
  return mark + escapeText(text, mark) + mark;
}

/** @type {(value: number | bigint) => string} */
function separateThousands(value) {
  const text = String(value);
  if (kernel.node && kernel.node < 26 && (text.includes('e-') || Object.is(value, -0) || (value < 0 && value > -1))) {
    kernel.inexact('Before Node 26, numericSeparator can garble numbers near zero');
  }
  if (text.includes('e')) return text;
  const [whole, fraction] = text.split('.');
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, '_');
  return fraction ? `${grouped}.${fraction.replace(/\d{3}\B/g, '$&_')}` : grouped;
}

/** Any primitive, with a string left bare. @type {(value: unknown, numericSeparator?: boolean) => string} */
function primitiveText(value, numericSeparator) {
  if (typeof value !== 'number' && typeof value !== 'bigint') return String(value);
  const digits = numericSeparator ? separateThousands(value) : String(value);
  if (typeof value === 'bigint') return `${digits}n`;
  return Object.is(value, -0) ? '-0' : digits;
}

/** @type {(value: unknown) => boolean} */
const isObject = (value) => (typeof value === 'object' && value !== null) || typeof value === 'function';

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count} ${noun}${count > 1 ? 's' : ''}`;

function inexactInNode10() {
  kernel.inexact('Node 10 lays out this value in an older style, which is not predicted');
}

// Kept here so that a program's changes to `util.inspect.defaultOptions` reach primitives too.
const defaultOptions = {
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: kernel.node === 10 ? Infinity : 10000,
  breakLength: kernel.node === 10 ? 60 : 80,
  compact: kernel.node === 10 ? true : 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
};

module.exports = { counted, defaultOptions, escapeText, inexactInNode10, isObject, primitiveText, quote };
