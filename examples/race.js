// A zero timeout lasts 1 ms, which may or may not have passed when the loop starts.
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
