process.on('exit', async () => {
  console.log('exit');
  throw new Error('late');
});
