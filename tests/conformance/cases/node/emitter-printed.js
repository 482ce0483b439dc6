const EventEmitter = require('events');
class Job extends EventEmitter { id = 7; }
const job = new Job();
console.log(job);
job.once('done', function finish() {}).on('step', () => {}).on('step', function count() {}).setMaxListeners(3);
console.log(job);
console.log(JSON.stringify(job), new EventTarget(), new AbortController(), [AbortSignal.abort()]);
