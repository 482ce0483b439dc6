// host: node
const later = setTimeout;
later(() => {}); // => timer setTimeout
const { nextTick, stdout: { write } } = process;
nextTick(() => {}); // => nextTick process.nextTick
globalThis.setImmediate(() => {}); // => immediate setImmediate
global['setInterval'](() => {}); // => timer setInterval
(0, setTimeout)(() => {}); // => timer setTimeout
setTimeout.call(null, () => {}); // => timer setTimeout
setTimeout?.(() => {}).unref(); // => timer setTimeout; sync Timeout#.unref
const log = console.log.bind(console); // => sync
log('a'); // => sync console.log
const { readFile, promises: fsp } = require('node:fs'); // => sync require
readFile('a', log); // => io fs.readFile
fsp.stat('a'); // => io fs.promises.stat
const sleep = require('util').promisify(setTimeout); // => sync require; sync
sleep(1); // => timer timers.promises.setTimeout
let changing = setTimeout;
changing = log;
changing(); // => unknown
const tools = { defer: setImmediate, later };
tools.defer(log); // => immediate setImmediate
tools.later(log); // => timer setTimeout
