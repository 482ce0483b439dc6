process.on('uncaughtException', (error) => console.log('handled', error));
process.nextTick(() => console.log('tick of the script'));
setImmediate(() => {
  process.nextTick(() => console.log('tick of the immediate'));
  setImmediate(() => console.log('next immediate'));
  throw 'immediate';
});
throw 'script';
