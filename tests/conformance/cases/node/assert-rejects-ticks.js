const assert = require('node:assert');
assert.rejects(Promise.reject(new Error('no')), /no/).then(() => console.log('rejected as expected'));
assert.rejects(async () => {}).catch((error) => console.log(error.message));
assert.rejects(() => { throw 'at once'; }).catch((reason) => console.log(reason));
assert.doesNotReject(async () => { await null; }).then(() => console.log('did not reject'));
let chain = Promise.resolve();
for (let tick = 1; tick <= 5; tick++) chain = chain.then(() => console.log('tick', tick));
