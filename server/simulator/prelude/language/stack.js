// An error's `stack`, of which only the first line is predicted.
'use strict';
const kernel = require('kernel');

const texts = new WeakMap();

/** Node writes the first line when the stack is first read. Node 10 and Chromium write it when the error is made. */
function textOf(error) {
  const isExact = kernel.node > 10 && !Object.hasOwn(error, 'code') && kernel.ignoresFrames();
  if (!isExact) kernel.assume("Assumes that nothing depends on this error's stack frames, which are not predicted");
  if (!texts.has(error)) texts.set(error, `${Error.prototype.toString.call(error)}\n    at …`);
  return texts.get(error);
}

module.exports = { textOf };
