setTimeout(() => console.log('timer'), 10);
const end = +new Date + 20;
while (new Date < end) {}
const start = Date.now();
while (true) { if (Date.now() - start >= 20) { console.log('looped', typeof start); break; } }
setTimeout(() => console.log('zero'), 30);
