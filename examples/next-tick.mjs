// An ES module runs inside a microtask, so its promise jobs run before its ticks.
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
console.log('module');
