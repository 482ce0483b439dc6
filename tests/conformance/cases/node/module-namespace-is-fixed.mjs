import timers, * as named from 'node:timers';
import fs, * as files from 'node:fs';
const { stat } = fs;
timers.setImmediate = fs.stat = fs.lstat = () => console.log('patched');
named.setImmediate(() => console.log('original'));
console.log(files.stat === stat, files.lstat === fs.lstat, fs.lstat === fs.stat, named[Symbol.toStringTag]);
for (const change of [() => (named.setTimeout = 1), () => (named.more = 1), () => delete named.default]) {
  try { change(); } catch (error) { console.log(error.name); }
}
for (const options of [1, { with: 1 }, { with: { type: 1 } }]) {
  await import('node:path', options).catch((error) => console.log(error.name));
}
