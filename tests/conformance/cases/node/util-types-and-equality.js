const { types, inherits, isDeepStrictEqual: same } = require('util');
console.log(types.isPromise(Promise.resolve()), types.isPromise({ then() {} }), types.isAsyncFunction(async () => {}));
console.log(types.isDate(Object.create(Date.prototype)), types.isProxy(new Proxy({}, {})), types.isMap(1));
console.log(same({ a: [NaN] }, { a: [NaN] }), same([0], [-0]), same([, 1], [undefined, 1]), same({}, Object.create(null)));
console.log(same(new Set([{ a: 1 }, { a: 2 }]), new Set([{ a: 2 }, { a: 1 }])), same(new Map([[1, 2]]), new Map([[1, '2']])));
function Base() {}
function Derived() {}
inherits(Derived, Base);
console.log(new Derived() instanceof Base, Derived.super_ === Base, new Derived());
