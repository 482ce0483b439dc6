const { promisify, callbackify } = require('util');
const counter = { base: 1, add(n, done) { done(null, this.base + n, 'dropped'); } };
promisify(counter.add).call(counter, 2).then((sum) => console.log('sum', sum));
promisify((done) => done('refused'))().catch((reason) => console.log(reason));
promisify(() => { throw 'thrown'; })().catch((reason) => console.log(reason));
const special = Object.assign(() => {}, { [promisify.custom]: async () => 'custom' });
promisify(special)().then((value) => console.log(value));
callbackify(async (n) => n * 2)(4, (error, value) => console.log('doubled', error, value));
callbackify(() => Promise.reject(0))((error) => console.log(error.code, error.reason));
Promise.resolve().then(() => console.log('one')).then(() => console.log('two')).then(() => console.log('three'));
process.nextTick(() => console.log('tick'));
console.log(promisify(counter.add).name, callbackify(async function load(a) {}).name);
try { promisify('text'); } catch (error) { console.log(error.code, error.message); }
