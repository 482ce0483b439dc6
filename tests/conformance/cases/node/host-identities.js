console.log(setTimeout, setImmediate, Date.now, Date.length, `${console}`, Map);
console.log(Date.prototype.toString.name, ''.localeCompare.name, require('fs').readFile.name);
globalThis.added = 1;
console.log(Object.keys(globalThis));
console.log(module.children.length, typeof navigator, process.argv.slice(2), require('fs').misspelt, process.browser);
console.log('getCiphers' in require('crypto'), 'pipe' in process.stdout, 'hexSlice' in Buffer.alloc(0));
console.log(new Error('first line').stack.split('\n')[0]);
const kept = { a: 1 };
console.log(new WeakRef(kept).deref(), performance.mark('start').name);
