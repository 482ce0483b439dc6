// The script runs to its end, then the microtasks, then the next macrotask.
console.log('start');

setTimeout(() => console.log('timeout'), 0);

Promise.resolve()
  .then(() => console.log('first then'))
  .then(() => console.log('second then'));

console.log('end');
