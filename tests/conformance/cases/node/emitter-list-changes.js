const EventEmitter = require('events');
const bus = new EventEmitter();
const second = () => console.log('second');
bus.on('newListener', (name, listener) => console.log('adding', name, listener === second, bus.listenerCount(name)));
bus.on('removeListener', (name, listener) => console.log('removed', name, listener === second));
bus.once('go', function (n) {
  console.log('first', n, this === bus);
  bus.off('go', second).on('go', () => console.log('added meanwhile'));
  bus.emit('go', n + 1);
});
bus.on('go', second).once('go', () => console.log('once, though emitted twice'));
bus.prependOnceListener('go', second);
console.log(bus.listenerCount('go', second), bus.listeners('go')[0] === second, bus.rawListeners('go')[0].listener === second);
console.log(bus.emit('go', 1), bus.emit('nothing'), bus.eventNames());
bus.once('other', second).removeAllListeners();
console.log(bus.eventNames(), bus.getMaxListeners());
