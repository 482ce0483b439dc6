// host: node
import type { Stats } from 'node:fs';
import timers = require('node:timers'); // => sync require

class Queue<in out T> {
  constructor(private readonly size: number) {}
  async drain(): Promise<void> {
    await new Promise<Stats>((resolve) => timers.setImmediate(resolve)); // => microtask await; sync Promise; immediate setImmediate
    (process as NodeJS.Process).nextTick!(() => this.drain()); // => nextTick process.nextTick; sync
  }
}
declare function setTimeout(callback: () => void): void;
setTimeout(<any>Queue); // => timer setTimeout
