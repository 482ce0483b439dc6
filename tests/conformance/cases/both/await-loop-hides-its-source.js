const items = [1];
(async () => {
  try {
    for await (const items of items) console.log(items);
  } catch (error) {
    console.log(error.name);
  }
  for await (const { length } of { length: [items] }.length) console.log(length);
  for await (let [key, value] of new Map([['a', 1]])) console.log(key, value);
})();
switch (items[0]) {
  case 0:
    async function* declared() {}
  default:
    console.log(declared.constructor.name);
}
