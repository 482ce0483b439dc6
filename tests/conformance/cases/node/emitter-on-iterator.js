const { EventEmitter, on } = require('events');
async function drain(label, events) {
  try {
    for await (const [value] of events) { console.log(label, value); if (value === 'stop') break; }
    console.log(label, 'ended');
  } catch (error) { console.log(label, 'threw', error.name); }
}
const [a, b, c, d] = [1, 2, 3, 4].map(() => new EventEmitter());
const control = new AbortController();
d.pause = () => console.log('pause');
d.resume = () => console.log('resume');
drain('a', on(a, 'x'));
drain('b', on(b, 'x'));
drain('c', on(c, 'x', { signal: control.signal }));
drain('d', on(d, 'x', { close: ['end'], highWaterMark: 1 }));
for (const bus of [a, b, c, d]) for (const value of [1, 2, bus === a ? 'stop' : 3]) bus.emit('x', value);
b.emit('error', new RangeError());
control.abort();
d.emit('end');
(async () => { for (let n = 1; n <= 6; n++) { await 0; console.log('job', n); } console.log([a, b, c, d].flatMap((bus) => bus.eventNames())); })();
