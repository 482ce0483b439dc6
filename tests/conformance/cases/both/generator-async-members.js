const key = 'computed';
const object = { async *method({ a } = {}) { 'x'; yield a; }, [key]: async function* () {}, plain() {} };
class Feed {
  static first = this.pages.constructor.name;
  static async *pages() {}
  async *[Symbol.asyncIterator]() { yield 1; }
  async *#hidden() {}
  static async *#shared() {}
  all() { return [this.#hidden, Feed.#shared]; }
}
const { fallback = async function* () {} } = {};
let late;
late ??= async function* () {};
const all = [object.method, object[key], object.plain, Feed.pages, Feed.prototype[Symbol.asyncIterator], fallback, late];
for (const it of [...all, ...new Feed().all()]) console.log(it.name, it.constructor.name, typeof it.prototype);
console.log(Feed.first, late() instanceof late, Object.keys(object.method).length);
