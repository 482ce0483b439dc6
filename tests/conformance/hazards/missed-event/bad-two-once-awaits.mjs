import { EventEmitter, once } from 'node:events';
const job = new EventEmitter();
setTimeout(() => { job.emit('built'); job.emit('tested'); }, 5);
await once(job, 'built');
await once(job, 'tested');
console.log('shipped');
