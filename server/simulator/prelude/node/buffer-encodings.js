// The text encodings of `Buffer`.
'use strict';
const intrinsics = require('language/intrinsics');
const kernel = require('kernel');
const { bytesOf, decode, encode, fromUnits, toUnits, wholeCharacters } = require('web/utf8');

const fromBase64 = (text) => {
  const digits = fromUnits(toUnits(text))
    .split('=')[0]
    .replace(/-/g, '+')
    .replace(/_/g, '/')
    .replace(/[^A-Za-z\d+/]/g, '');
  return intrinsics.fromBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
};

/** `fitting` says how many of the encoded bytes may be written into less room than they need. */
const utf8 = { encode, decode: (bytes) => decode(bytes).text, fitting: wholeCharacters };
const latin1 = { encode: toUnits, decode: fromUnits };
const utf16 = {
  encode: (text) => bytesOf(toUnits(text, Uint16Array)),
  decode: (bytes) => fromUnits(new Uint16Array(bytes.slice(0, bytes.length & ~1).buffer)),
  fitting: (bytes, room) => Math.min(bytes.length, room & ~1),
};

module.exports = {
  __proto__: null,
  utf8,
  'utf-8': utf8,
  latin1,
  binary: latin1,
  ascii: { encode: toUnits, decode: (bytes) => fromUnits(bytes.map((byte) => byte & 0x7f)) },
  ucs2: utf16,
  'ucs-2': utf16,
  utf16le: utf16,
  'utf-16le': utf16,
  hex: {
    encode: (text) => intrinsics.fromHex(text.slice(0, /^[\da-f]*/i.exec(text)[0].length & ~1)),
    decode: intrinsics.toHex,
  },
  base64: { encode: fromBase64, decode: (bytes) => intrinsics.toBase64(bytes) },
  base64url: {
    encode: fromBase64,
    decode: (bytes) => intrinsics.toBase64(bytes, { alphabet: 'base64url', omitPadding: true }),
  },
};
if (kernel.node === 10) delete module.exports.base64url;
