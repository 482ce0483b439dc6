// The methods of `Buffer` that read and write numbers.
'use strict';
const { bytesOf } = require('web/utf8');

const checks = () => require('node/arguments');

/** The `size` bytes at `offset`, once Node's checks pass. */
function viewAt(buffer, offset, size) {
  if (!Number.isInteger(offset) || offset < 0 || offset + size > buffer.length) {
    const { checkType, outOfRange } = checks();
    if (Math.floor(checkType('offset', 'number', offset)) !== offset) throw outOfRange('offset', 'an integer', offset);
    if (size <= buffer.length) throw outOfRange('offset', `>= 0 and <= ${buffer.length - size}`, offset);
    throw require('node/errors').codedError(
      RangeError,
      'ERR_BUFFER_OUT_OF_BOUNDS',
      'Attempt to access memory outside buffer bounds',
    );
  }
  const bytes = bytesOf(buffer);
  return new DataView(bytes.buffer, bytes.byteOffset + offset, size);
}

function checkFits(value, size, signed) {
  const bits = size * 8 - (signed ? 1 : 0);
  const [low, high] = [signed ? -(2n ** BigInt(bits)) : 0n, 2n ** BigInt(bits) - 1n];
  if (!(value < low || value > high)) return;
  const n = typeof value === 'bigint' ? 'n' : '';
  const power = `2${n} ** ${bits}${n}`;
  const range = size <= 4 ? `>= ${low} and <= ${high}` : `>= ${signed ? `-(${power})` : `0${n}`} and < ${power}`;
  throw checks().outOfRange('value', range, value);
}

function readInteger(buffer, offset, size, { signed, little }) {
  const view = viewAt(buffer, offset, size);
  let value = 0n;
  for (let index = 0; index < size; index++)
    value = (value << 8n) | BigInt(view.getUint8(little ? size - 1 - index : index));
  if (signed) value = BigInt.asIntN(size * 8, value);
  return size === 8 ? value : Number(value);
}

function writeInteger(buffer, given, offset, size, { signed, little }) {
  const number = size === 8 ? given : Number(given);
  checkFits(number, size, signed);
  const view = viewAt(buffer, offset, size);
  let value = size === 8 ? number : BigInt(Math.trunc(number) || 0);
  for (let index = 0; index < size; index++, value >>= 8n)
    view.setUint8(little ? index : size - 1 - index, Number(value & 0xffn));
  return offset + size;
}

function checkSize(size) {
  if (size >= 1 && size <= 6) return size;
  throw checks().outOfRange('byteLength', '>= 1 and <= 6', checks().checkType('byteLength', 'number', size));
}

const methods = {};

/** Without a `size`, the caller gives one. */
function defineInteger(name, size, layout) {
  methods[`read${name}`] = function (offset = 0, given) {
    return readInteger(this, offset, size ?? checkSize(given), layout);
  };
  methods[`write${name}`] = function (value, offset = 0, given) {
    return writeInteger(this, value, offset, size ?? checkSize(given), layout);
  };
}

function defineFloat(name, size, little) {
  methods[`read${name}`] = function (offset = 0) {
    return viewAt(this, offset, size)[`getFloat${size * 8}`](0, little);
  };
  methods[`write${name}`] = function (value, offset = 0) {
    viewAt(this, offset, size)[`setFloat${size * 8}`](0, value, little);
    return offset + size;
  };
}

for (const order of ['LE', 'BE']) {
  const little = order === 'LE';
  for (const type of ['Int', 'UInt', 'Uint']) {
    const layout = { signed: type === 'Int', little };
    defineInteger(`${type}8`, 1, layout);
    defineInteger(`${type}16${order}`, 2, layout);
    defineInteger(`${type}32${order}`, 4, layout);
    defineInteger(`Big${type}64${order}`, 8, layout);
    defineInteger(`${type}${order}`, undefined, layout);
  }
  defineFloat(`Float${order}`, 4, little);
  defineFloat(`Double${order}`, 8, little);
}

module.exports = methods;
