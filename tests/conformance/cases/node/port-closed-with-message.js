const closed = new MessageChannel();
closed.port1.on('message', (text) => console.log(text));
closed.port2.postMessage('unread');
closed.port1.close();

const { port1, port2 } = new MessageChannel();
const early = (text) => console.log('early', text);
port1.on('message', early);
port2.postMessage('kept');
port1.off('message', early);
setTimeout(() => port1.once('message', (text) => (console.log('late', text), port1.close())), 30);
console.log(closed.port1.hasRef());
closed.port1.on('close', () => console.log('closed', closed.port1.hasRef()));
