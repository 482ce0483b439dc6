async function* g() {
  yield 1;
}
console.log(g, g(), g.constructor.name, Object.prototype.toString.call(g));
const h = async function* () {};
console.log(h, h.constructor.name);
console.log({ async *m() {} });
