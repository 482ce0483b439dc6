const has = (owner, ...parts) => parts.join('') in owner;
console.log(has([], 'fl', 'at'), has([], 'a', 't'), has('', 'replace', 'All'), has(Object, 'from', 'Entries'));
console.log(has(Object, 'has', 'Own'), has(global, 'Aggregate', 'Error'), has(new Uint8Array(1), 'a', 't'));
// What the runtime does must not need them.
const emitter = new (require('events'))();
emitter.on('a', console.log).off('a', console.log);
console.log(emitter.emit('a'), require('path').join('a/b', '..'), Buffer.from('YQ', 'base64').toString());
console.log(require('util').isDeepStrictEqual([{ a: 1 }], [{ a: 1 }]), [1, 2]);
