const EventEmitter = require('events');
const odd = { [Symbol.for('nodejs.util.inspect.custom')]() { throw new RangeError('no'); }, toString: () => 'odd' };
try { new EventEmitter().emit('error', odd); } catch (error) { console.log(error.code, error.message); }
