process.on('uncaughtException', (error) => console.log('caught', error.message));
process.on('unhandledRejection', (error) => {
  throw error;
});
Promise.reject(new Error('a'));
Promise.reject(new Error('b'));
