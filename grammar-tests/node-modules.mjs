// host: node
import fs, { promises } from 'node:fs';
import * as timers from 'timers/promises';
import { EventEmitter, once } from 'events';
import { randomBytes } from 'crypto';
import { parentPort } from 'worker_threads';
import net from 'net';
import { setTimeout as fake, bus } from 'some-package';

fs.writeFile('a', '', () => {}); // => io fs.writeFile
fs.readFileSync('a'); // => sync fs.readFileSync
fs.rmSync('a'); // => sync
await promises.readFile('a'); // => microtask await; io fs.promises.readFile
timers.setImmediate(); // => immediate timers.promises.setImmediate
timers.scheduler.wait(1); // => timer timers.promises.scheduler.wait
randomBytes(8); // => sync
randomBytes(8, fake); // => io crypto.randomBytes
fake(); // => unknown
bus.emit('a'); // => unknown
import('./a.js'); // => io import

class Job extends EventEmitter {
  finish() { this.emit('done'); } // => sync EventEmitter#.emit
}
const job = new Job(); // => sync
job.on('done', fake); // => event EventEmitter#.on
job.off('done', fake); // => sync
once(job, 'done'); // => event EventEmitter.once
parentPort.on('message', fake); // => message MessagePort#.on('message')
net.connect(1).on('close', fake); // => io net.connect; close Socket#.on('close')
process.once('exit', fake); // => exit process.on('exit')
process.on('SIGINT', fake); // => event EventEmitter#.on
