process.on('unhandledRejection', (r, p) => console.log(r, p));
Promise.reject(1);
(async () => {
  throw 2;
})();
Promise.all([Promise.reject(3), Promise.reject(4)]);
Promise.reject(5).finally(() => {});
