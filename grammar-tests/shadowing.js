// schedules nothing
function setTimeout(callback) {
  callback(); // => unknown
}
setTimeout(() => {}); // => sync
function run(process, { queueMicrotask }) {
  process.nextTick(run); // => unknown
  queueMicrotask(run); // => unknown
}
{
  class Promise {}
  new Promise(run); // => sync
}
const text = 'setImmediate(run)'; /* setImmediate(run) */
const user = {};
user.online = run;
const a = b, b = a;
a(); // => unknown
