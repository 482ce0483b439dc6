console.table([{ a: 1, b: 'x' }, { b: [1, 2, 3, 4], c: { d: 1, e: 2, f: 3 } }, 5]);
console.table({ first: { a: 1, b: 2 }, second: { a: 3 } }, ['b', 'missing']);
console.table([[1, 2], [3]]);
console.table(new Map([['k', { v: 1 }]]));
console.table(new Set(['only']));
console.table([]);
console.table('not tabular');
