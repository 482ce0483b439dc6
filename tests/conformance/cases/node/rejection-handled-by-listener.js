process.on('unhandledRejection', (reason) => {
  console.log('unhandled', reason);
  second.catch(() => {});
});
process.on('rejectionHandled', () => console.log('handled'));
Promise.reject(1);
const second = Promise.reject(2);
