// The globals that Node and browsers share.
'use strict';
const kernel = require('kernel');

function defineLazily(file, names) {
  for (const name of names.split(' ')) kernel.lazy(globalThis, name, () => require(file)[name]);
}

kernel.define(globalThis, 'console', require('console'));
if (kernel.node !== 10) {
  defineLazily('web/abort', 'AbortController AbortSignal');
  defineLazily('web/encoding', 'TextDecoder TextEncoder');
  defineLazily('web/events', 'CustomEvent Event EventTarget MessageEvent');
  defineLazily('web/fetch', 'fetch');
  defineLazily('web/performance', 'performance');
  defineLazily('web/structured-clone', 'structuredClone');
}

module.exports = { defineLazily };
