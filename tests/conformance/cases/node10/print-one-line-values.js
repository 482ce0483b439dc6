console.log({ a: [1, "it's"] }, new Map([[1, 2]]), new Set([1]), Promise.resolve(1));
console.log([() => {}, class A {}], new (class Point { constructor() { this.x = 1; } })());
console.log(1, 'quoted after a number');
console.log('%s and', { a: 1 }, 'bare', -0);
