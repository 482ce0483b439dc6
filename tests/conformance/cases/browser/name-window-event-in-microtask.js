const { port1, port2 } = new MessageChannel();
port1.onmessage = () => {
  queueMicrotask(() => console.log('microtask', window.event?.type));
  setTimeout(() => console.log('timer', window.event?.type));
};
port2.postMessage(0);
const target = new EventTarget();
target.addEventListener('own', () => queueMicrotask(() => console.log('scripted', window.event?.type)));
target.dispatchEvent(new Event('own'));
