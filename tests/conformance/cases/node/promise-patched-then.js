const th = Promise.prototype.then;
Promise.prototype.then = function (a, b) {
  console.log('then');
  return th.call(this, a, b);
};
(async () => {
  await 1;
  console.log(1);
  return Promise.resolve(2);
})().then(console.log);
