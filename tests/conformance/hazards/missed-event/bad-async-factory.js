const { EventEmitter } = require('events');
class Client extends EventEmitter {
  constructor() { super(); process.nextTick(() => this.emit('ready')); }
  static async create() { const client = new Client(); await new Promise((done) => setTimeout(done, 5)); return client; }
}
Client.create().then((client) => client.on('ready', () => console.log('started')));
