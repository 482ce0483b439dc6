const o = {
  get then() {
    console.log('get');
    return (r) => {
      console.log('call');
      r(1);
      r(2);
      throw 3;
    };
  },
};
Promise.resolve(o).then(console.log);
(async () => o)();
Promise.race([o]);
new Promise((r) => r(o));
console.log('s');
