const watched = (name, object) => new Proxy(object, { get: (target, key) => (console.log(name, String(key)), target[key]) });
class Bag extends Array {}
function Box(...given) { console.log('box', given.length); }
(async () => {
  await Array.fromAsync(watched('async', { async *[Symbol.asyncIterator]() { yield 1; } }));
  await Array.fromAsync(watched('sync', { *[Symbol.iterator]() { yield 1; } }));
  await Array.fromAsync(watched('like', { length: '2', 0: 'a' }));
  console.log((await Bag.fromAsync([1])) instanceof Bag);
  console.log(JSON.stringify(await Array.fromAsync.call(Box, { length: 1, 0: Promise.resolve('a') })));
  console.log(JSON.stringify(await Array.fromAsync.call(() => {}, [1, 2], async (item) => item * 2)));
  await Array.fromAsync({ length: 2 ** 32 }).catch((error) => console.log(error.name));
})();
