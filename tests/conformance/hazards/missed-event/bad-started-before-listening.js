const { EventEmitter } = require('events');
class Job extends EventEmitter {
  start() { this.emit('start'); return this; }
}
new Job().start().on('start', () => console.log('started'));
