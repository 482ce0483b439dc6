requestIdleCallback((d) => console.log('idle', d.didTimeout), { timeout: 10 });
setTimeout(() => console.log('t'), 30);
const s = Date.now();
while (Date.now() - s < 60);
