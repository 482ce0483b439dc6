process.on('uncaughtException', (error) => console.log('uncaught', error.message));
const target = new EventTarget();
target.addEventListener('go', () => { throw new Error('sync'); });
target.addEventListener('go', async (event) => { console.log('next listener', event.eventPhase); throw new Error('async'); });
target.dispatchEvent(new Event('go'));
console.log('after dispatch');
Promise.resolve().then(() => console.log('job'));
