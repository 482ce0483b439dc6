const assert = require('assert');
function attempt(check) {
  try { check(); console.log('passed'); } catch (error) { console.log(error.name, error.operator, error.generatedMessage, [error.message]); }
}
attempt(() => assert.deepEqual({ a: [1] }, { a: ['1'] }));
attempt(() => assert.strict.equal(1, '1'));
attempt(() => assert.strictEqual('a longer text', 'other'));
attempt(() => assert.notStrictEqual(1, 1));
attempt(() => assert.equal(1, 2));
attempt(() => assert(0, 'own message'));
attempt(() => assert.ok(false, new RangeError('own error')));
attempt(() => assert.fail());
attempt(() => assert.match('abc', /x/));
attempt(() => assert.ifError(new Error('left over')));
attempt(() => assert.throws(() => {}, TypeError));
attempt(() => assert.throws(() => { throw new Error('x'); }, TypeError));
attempt(() => assert.throws(() => { throw new TypeError('bad input'); }, { name: 'TypeError', message: /bad/ }));
attempt(() => assert.doesNotThrow(() => { throw new Error('x'); }));
try { assert.deepStrictEqual([1], [2]); } catch (error) { console.log(error.code, error.actual, error.expected); }
