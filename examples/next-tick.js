// In CommonJS, ticks run before promise jobs. Compare next-tick.mjs.
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
console.log('script');
