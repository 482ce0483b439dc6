const test = require('node:test');
const assert = require('node:assert');
test('flushes', (t, done) => {
  let flushed = false;
  setImmediate(() => { flushed = true; });
  setTimeout(() => { assert.ok(flushed); done(); }, 1);
});
