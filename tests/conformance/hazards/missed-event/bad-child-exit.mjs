import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
const child = spawn('true');
await setTimeout(200);
await once(child, 'exit');
