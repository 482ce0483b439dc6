console.log(new Map([['a', { b: 1 }], [{}, new Set([1, 'two'])]]), new Map(), new WeakSet());
console.log(new Number(-0), new String('ab'), new Boolean(false), Object(1n), Object(Symbol('s')));
console.log(new Date(0), new Date(NaN), /a\/b/gi, [new Date(1e12)]);
console.log(new Uint8Array(3), new Float64Array([0.5, -0]), new BigInt64Array(1));
console.log(new ArrayBuffer(3), new DataView(new ArrayBuffer(2), 1));
console.log(new Map([['k', 'v']]).keys(), new Set([1, 2]).values(), [1].values(), (function* () {})());
console.log(new Proxy({ a: 1 }, { get: () => console.log('no trap runs') }));
