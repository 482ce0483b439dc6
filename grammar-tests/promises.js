const pending = new Promise((resolve, reject) => { // => sync Promise
  resolve(1); // => sync resolve()
  reject(new Error('late')); // => sync reject(); sync
});
pending
  .then(console.log) // => microtask Promise#.then
  .catch(() => {}) // => microtask Promise#.catch
  .finally(() => {}); // => microtask Promise#.finally
Promise.resolve().then(work); // => sync Promise.resolve; microtask Promise#.then
Promise.all([Promise.race([])]); // => microtask Promise.all; microtask Promise.race
queueMicrotask(work); // => microtask queueMicrotask
Object.observe({}, work); // => microtask Object.observe

async function work(source) {
  await source.ready; // => microtask await
  for await (const item of source) item.use(); // => microtask for await; unknown
  for (const item of source) item;
  await using lock = source.lock(); // => microtask await using; unknown
  source.then(work); // => microtask Promise#.then
}
work().then(work); // => sync; microtask Promise#.then

const thenable = { then(callback) { callback(); } }; // => unknown
thenable.then(work); // => sync
