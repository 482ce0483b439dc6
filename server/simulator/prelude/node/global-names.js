// Node's globals that are not modelled, by the first supported version that has them.
'use strict';
const { node } = require('kernel');
const { namesIn } = require('web/members');

const SINCE = {
  10: 'Intl URL URLSearchParams WebAssembly',
  20: `Blob BroadcastChannel ByteLengthQueuingStrategy CompressionStream CountQueuingStrategy Crypto CryptoKey
    DecompressionStream File FormData Headers Performance PerformanceEntry PerformanceMark PerformanceMeasure
    PerformanceObserver PerformanceObserverEntryList PerformanceResourceTiming ReadableByteStreamController
    ReadableStream ReadableStreamBYOBReader ReadableStreamBYOBRequest ReadableStreamDefaultController
    ReadableStreamDefaultReader Request Response SubtleCrypto TextDecoderStream TextEncoderStream TransformStream
    TransformStreamDefaultController WritableStream WritableStreamDefaultController WritableStreamDefaultWriter crypto`,
  22: 'Navigator WebSocket navigator',
  24: 'CloseEvent URLPattern',
  26: 'ErrorEvent QuotaExceededError Storage Temporal localStorage sessionStorage',
};

module.exports = [].concat(...Object.entries(SINCE).map(([since, names]) => (node >= since ? namesIn(names) : [])));
