// `TextEncoder` and `TextDecoder`, for UTF-8.
'use strict';
const kernel = require('kernel');
const { bytesOf, decode, encode, wholeCharacters } = require('web/utf8');

const CUSTOM_INSPECT = Symbol.for('nodejs.util.inspect.custom');

function decodingError(code, inNode, inBrowser) {
  if (kernel.node) return require('node/errors').codedError(TypeError, code, inNode);
  return new TypeError(`Failed to execute 'decode' on 'TextDecoder': ${inBrowser}`);
}

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(text = '') {
    return kernel.isUnknown(text) ? kernel.unknown('TextEncoder.encode()') : encode(`${text}`);
  }

  encodeInto(text, target) {
    const bytes = encode(`${text}`);
    const fitting = bytes.subarray(0, wholeCharacters(bytes, target.length));
    target.set(fitting);
    return { read: decode(fitting).text.length, written: fitting.length };
  }

  [CUSTOM_INSPECT]() {
    return { encoding: this.encoding };
  }
}

class TextDecoder {
  #fatal;
  #ignoreBOM;
  #unread = [];
  #midStream = false;

  constructor(label = 'utf-8', options) {
    if (!/^\s*(unicode-1-1-)?utf-?8\s*$/i.test(label)) kernel.stop('TextDecoder is modelled for UTF-8 only');
    this.#fatal = Boolean(options?.fatal);
    this.#ignoreBOM = Boolean(options?.ignoreBOM);
  }

  get encoding() {
    return 'utf-8';
  }

  get fatal() {
    return this.#fatal;
  }

  get ignoreBOM() {
    return this.#ignoreBOM;
  }

  decode(input = new Uint8Array(), options) {
    if (kernel.isUnknown(input)) return kernel.unknown('TextDecoder.decode()');
    if (!ArrayBuffer.isView(input) && !kernel.brand(Object(input)).endsWith('ArrayBuffer')) {
      kernel.inexact('The wording of this TextDecoder error differs between runtimes');
      throw decodingError('ERR_INVALID_ARG_TYPE', 'The input must be binary data', 'The input must be binary data.');
    }
    const more = Boolean(options?.stream);
    const bytes = this.#unread.length > 0 ? Uint8Array.from([...this.#unread, ...bytesOf(input)]) : bytesOf(input);
    const { text, valid, unread } = decode(bytes, more);
    const keepsMark = this.#ignoreBOM || this.#midStream;
    this.#unread = bytes.slice(bytes.length - unread);
    this.#midStream = more && (this.#midStream || text !== '');
    if (this.#fatal && !valid) {
      const problem = 'The encoded data was not valid';
      throw decodingError('ERR_ENCODING_INVALID_ENCODED_DATA', `${problem} for encoding utf-8`, `${problem}.`);
    }
    return keepsMark ? text : text.replace(/^\ufeff/, '');
  }

  [CUSTOM_INSPECT](depth, options, inspect) {
    const fields = inspect({ encoding: this.encoding, fatal: this.fatal, ignoreBOM: this.ignoreBOM }, options);
    return depth < 0 ? this : `TextDecoder ${fields}`;
  }
}

[TextEncoder, TextDecoder].forEach(require('web/interface').defineInterface);

module.exports = { TextEncoder, TextDecoder };
