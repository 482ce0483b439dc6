Promise.resolve = (value) => new Promise((resolve) => resolve(value));
(async () => {
  for await (const item of [Promise.resolve(1)]) console.log('item', item);
})();
let chain = Promise.resolve();
for (let tick = 0; tick < 7; tick++) chain = chain.then(() => console.log(tick));
