const fs = require('fs');
const EventEmitter = require('events');
const { on, once, emit, off } = EventEmitter.prototype;
const functions = [setTimeout, setInterval, setImmediate, queueMicrotask, structuredClone, process.nextTick];
functions.push(fs.readFile, fs.writeFileSync, fs.promises.readFile, EventEmitter, EventEmitter.once, on, once, emit, off);
functions.push(console.log, Buffer.from, require('util').promisify, require('assert'), require('path').join);
functions.push(Event, EventTarget.prototype.addEventListener, AbortSignal.timeout, process.on, process.stdout.write);
functions.push(require, require.resolve, process.hrtime.bigint, Buffer.allocUnsafe, MessagePort.prototype.on);
for (const { name, length } of functions) console.log(name, length);
