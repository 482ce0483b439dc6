const p = Promise.resolve(1);
p.then = function (a) {
  console.log('own');
  a(5);
};
(async () => {
  console.log(await p);
})();
(async () => p)().then(console.log);
Promise.all([p]).then(console.log);
const q = Promise.resolve(2);
q.constructor = Object;
(async () => console.log(await q))();
