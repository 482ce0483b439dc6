console.log({ [Symbol('key')]: 1 }, new ArrayBuffer(1), new Proxy([1], {}));
console.log(new (class MyMap extends Map {})(), new (class MyPromise extends Promise {})(() => {}));
console.table([{ a: 1, long: 'text' }]);
