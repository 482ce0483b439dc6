const c = new MessageChannel();
c.port1.addEventListener('message', () => console.log('c'));
c.port2.postMessage(1);
setTimeout(() => {
  console.log('t');
  c.port1.start();
  setTimeout(() => console.log('t2'));
}, 20);
