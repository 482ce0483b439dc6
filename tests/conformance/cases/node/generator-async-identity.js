async function* g() {}
g.prototype.x = 1;
console.log(g().x, g() instanceof g);
try {
  new g();
} catch (e) {
  console.log(e.name);
}
console.log(Object.keys(g()));
console.log(typeof h, h.constructor.name);
async function* h() {}
