const { EventEmitter } = require('events');
class Client extends EventEmitter { constructor() { super(); process.nextTick(() => this.emit('ready')); } }
new Client().on('ready', () => console.log('started'));
