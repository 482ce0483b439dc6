const typed = Object.getPrototypeOf(Uint8Array);
const generators = Object.getPrototypeOf(function* () {});
for (const owner of [Array, Array.prototype, Object, Object.prototype, Promise, Math, Date, typed, generators]) {
  console.log(Reflect.ownKeys(owner).map(String).join());
}
console.log(Object.getOwnPropertyNames(Map.prototype).join());
console.log(Object.keys(Object.getOwnPropertyDescriptors(Set.prototype)).join());
