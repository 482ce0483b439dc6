process.on('exit', (c) => console.log('exit', c));
process.on('uncaughtException', (e) => {
  console.log(e.message);
  throw e;
});
throw new Error('a');
