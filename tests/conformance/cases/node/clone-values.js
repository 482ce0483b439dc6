class Point { x = 1; get y() { return 2; } }
const original = { point: new Point(), when: new Date(0), pattern: /a/g, map: new Map([[1, new Set([2n])]]), holes: [1, , 3] };
original.self = original;
const copy = structuredClone(original);
console.log(copy, copy.self === copy, copy.map === original.map);
console.log(structuredClone([Buffer.alloc(2), new String('s'), { get read() { return 1; }, [Symbol('s')]: 1 }]));
const error = structuredClone(Object.assign(new RangeError('far', { cause: 1 }), { code: 2 }));
console.log(error instanceof RangeError, error.message, error.cause, error.code);
