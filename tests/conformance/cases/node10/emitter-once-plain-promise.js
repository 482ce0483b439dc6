const EventEmitter = require('events');
const bus = new EventEmitter();
EventEmitter.once(bus, 'a').then((values) => console.log('once', values.length));
bus.emit('a', 1, 2);
Promise.resolve().then(() => console.log('job 1')).then(() => console.log('job 2'));
console.log(typeof EventEmitter.on, bus.eventNames().length);
