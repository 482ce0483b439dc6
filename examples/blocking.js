// A delay is a minimum: no callback runs while other code does.
setTimeout(() => console.log('the 10 ms timer, late'), 10);

const deadline = Date.now() + 200;
while (Date.now() < deadline);
console.log('200 ms of blocking are over');
