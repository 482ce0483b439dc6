// Text to UTF-8 bytes and back.
'use strict';
const { toWellFormed } = require('language/intrinsics');

// One character, or the longest start of one that is cut short, or one stray byte.
const SEQUENCE =
  /([\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf]|(?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf])[\x80-\xbf])|((?:\xf0[\x90-\xbf]|[\xf1-\xf3][\x80-\xbf]|\xf4[\x80-\x8f])[\x80-\xbf]?|\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf]|[\xc2-\xf4])|[\x80-\xff]/g;

/** One character for each code unit. @type {(units: Uint8Array | Uint16Array) => string} */
function fromUnits(units) {
  let text = '';
  for (let start = 0; start < units.length; start += 8192) {
    text += Reflect.apply(String.fromCharCode, null, units.subarray(start, start + 8192));
  }
  return text;
}

/** @type {(text: string, Units?: Function) => Uint8Array} */
function toUnits(text, Units = Uint8Array) {
  const units = new Units(text.length);
  for (let index = 0; index < text.length; index++) units[index] = text.charCodeAt(index);
  return units;
}

/** @type {(text: string) => Uint8Array} */
const encode = (text) => toUnits(unescape(encodeURIComponent(toWellFormed(text))));

/**
 * With `more` to come, a character that is cut short is left out, and `unread` counts its bytes.
 * @type {(bytes: Uint8Array, more?: boolean) => { text: string, valid: boolean, unread: number }}
 */
function decode(bytes, more) {
  const units = fromUnits(bytes);
  try {
    return { text: decodeURIComponent(escape(units)), valid: true, unread: 0 };
  } catch {
    return decodeDamaged(units, more);
  }
}

function decodeDamaged(units, more) {
  let valid = true;
  let unread = 0;
  const text = units.replace(SEQUENCE, (sequence, whole, start, index) => {
    if (whole) return decodeURIComponent(escape(whole));
    if (more && start && index + start.length === units.length) {
      unread = start.length;
      return '';
    }
    valid = false;
    return '\ufffd';
  });
  return { text, valid, unread };
}

/** How many of the first `room` bytes hold whole characters. @type {(bytes: Uint8Array, room: number) => number} */
function wholeCharacters(bytes, room) {
  let length = Math.min(room, bytes.length);
  while ((bytes[length] & 0xc0) === 0x80) length--;
  return length;
}

/** A view of the same memory, past any accessors of a subclass. @type {(data: ArrayBuffer | ArrayBufferView) => Uint8Array} */
function bytesOf(data) {
  if (!ArrayBuffer.isView(data)) return new Uint8Array(data);
  const read = (key) => Reflect.get(data instanceof DataView ? data : Uint8Array.prototype, key, data);
  return new Uint8Array(read('buffer'), read('byteOffset'), read('byteLength'));
}

module.exports = { bytesOf, decode, encode, fromUnits, toUnits, wholeCharacters };
