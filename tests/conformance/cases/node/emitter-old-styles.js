const EventEmitter = require('events');
function Door() { EventEmitter.call(this); }
Object.setPrototypeOf(Door.prototype, EventEmitter.prototype);
function Shared() {}
Shared.prototype = new EventEmitter();
const mixed = Object.assign({}, EventEmitter.prototype);
for (const [label, one, other] of [['call', new Door(), new Door()], ['shared', new Shared(), new Shared()], ['mixed', mixed, Object.create(EventEmitter.prototype)]]) {
  one.on('open', () => console.log(label, 'heard'));
  console.log(label, one.emit('open'), other.emit('open'));
}
class Loud extends EventEmitter {
  on(name, listener) { console.log('on', name); return super.on(name, listener); }
}
new Loud().once('once goes through on', () => {}).addListener('addListener does not', () => {});
console.log(EventEmitter.EventEmitter === EventEmitter, mixed.on === mixed.addListener);
