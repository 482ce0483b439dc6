const { EventEmitter, once, getEventListeners } = require('events');
const bus = new EventEmitter();
const target = new EventTarget();
const control = new AbortController();
const show = (label, promise) => promise.then((value) => console.log(label, value.length), (error) => console.log(label, error.name, error.code, error.cause));
show('value', once(bus, 'a'));
show('target', once(target, 'a'));
show('aborted', once(bus, 'b', { signal: control.signal }));
show('aborted before', once(bus, 'b', { signal: AbortSignal.abort('early') }));
show('failed', once(bus, 'c'));
show('error itself', once(bus, 'error'));
show('no emitter', once({}, 'a'));
console.log(bus.eventNames(), bus.listenerCount('error'), getEventListeners(control.signal, 'abort').length);
bus.emit('a', 1, 2);
control.abort('why');
(async () => {
  for (let n = 1; n <= 7; n++) {
    await 0;
    console.log('job', n);
    if (n === 2) target.dispatchEvent(new Event('a'));
    if (n === 3) bus.emit('error', new TypeError());
  }
  console.log(bus.eventNames());
})();
