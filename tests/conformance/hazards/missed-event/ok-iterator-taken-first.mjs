import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
const reader = createInterface({ input: process.stdin });
const lines = reader[Symbol.asyncIterator]();
await setTimeout(50);
for await (const line of lines) console.log(line);
