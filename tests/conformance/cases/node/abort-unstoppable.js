const { addAbortListener } = require('events');
const control = new AbortController();
control.signal.addEventListener('abort', (event) => event.stopImmediatePropagation());
control.signal.addEventListener('abort', () => console.log('stopped'));
addAbortListener(control.signal, (event) => console.log('runs anyway', event.type));
addAbortListener(control.signal, () => console.log('disposed'))[Symbol.dispose]();
control.abort();
addAbortListener(control.signal, () => console.log('already aborted'));
console.log('end');
