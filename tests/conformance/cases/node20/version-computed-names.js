const has = (owner, ...parts) => parts.join('') in owner;
console.log(has(Promise, 'with', 'Resolvers'), has(Object, 'group', 'By'), has(globalThis, 'Web', 'Socket'));
console.log(has(require('fs'), 'gl', 'ob'), has(require('fs'), 'wat', 'ch'), has(require('fs').promises, 'wat', 'ch'));
const buffer = new ArrayBuffer(4);
structuredClone(buffer, { transfer: [buffer] });
console.log(buffer.byteLength, buffer.detached, Buffer.from('6869', 'hex').toString('base64'));
const keys = [];
for (const key in globalThis) keys.push(key);
console.log(keys.join());
