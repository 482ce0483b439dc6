const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => console.log('message', data);
port2.postMessage(1);
port2.postMessage(2);
setTimeout(() => console.log('timer'));
scheduler.postTask(() => { Promise.resolve().then(() => {}).then(() => console.log('inside')); }, { priority: 'background' }).then(() => console.log('settled'));
