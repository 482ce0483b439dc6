if (typeof window !== 'undefined') document.title = 'a';
const defer = typeof setImmediate === 'function' ? setImmediate : setTimeout;
const hasProcess = typeof process === 'object';
if (hasProcess) process.nextTick(defer); // => nextTick process.nextTick
if (globalThis.requestIdleCallback) location.hash = '';
typeof exports === 'object' && (module.exports = defer);
