class Feed {
  async *items() {}
  static async *all() {}
  async *#own() {}
  isOwn = this.#own() instanceof this.#own;
}
const make = (key) => ({ async *m() {}, [key]: async function* () {} });
const [one, other] = [make('k'), make('k')];
console.log(one.m() instanceof one.m, one.m() instanceof other.m, one.k() instanceof one.k);
console.log(new Feed().items() instanceof Feed.prototype.items, Feed.all() instanceof Feed.all, new Feed().isOwn);
one.m.prototype.tag = 'tagged';
console.log(one.m().tag, other.m().tag);
try {
  class Child extends async function* parent() {} {}
} catch (error) {
  console.log(error.message);
}
