setTimeout(() => console.log('timer'), 0);
let left = 5_000_000;
(function step() { if (--left > 0) process.nextTick(step); })();
