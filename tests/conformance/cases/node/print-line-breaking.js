for (const length of [56, 57, 58, 59]) console.log({ a: 'x'.repeat(length), b: 1 });
console.log({ a: { b: { c: { d: 1 } } } }, { a: { b: { c: {} } } });
console.log({ user: { name: 'Ada Lovelace', tags: ['mathematics', 'engines', 'poetry'], born: { year: 1815 } } });
console.log([{ status: 'fulfilled', value: 1 }, { status: 'rejected', reason: 'no' }]);
