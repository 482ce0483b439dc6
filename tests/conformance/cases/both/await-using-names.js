Function.prototype[Symbol.dispose] = function () { console.log('disposed', this.name); };
(async () => {
  await using arrow = () => {}, Klass = class {};
  using plain = function () {};
  console.log(arrow.name, Klass.name, plain.name, hoisted.constructor.name);
  async function* hoisted() {}
})();
