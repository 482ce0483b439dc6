class Animal { legs = 4; #secret = 1; get loud() { return this.#secret; } }
class Dog extends Animal { static count = 1; }
function Old() { this.kind = 'old'; }
console.log(new Dog(), new Old(), Animal, Dog, class {}, Dog.prototype);
console.log(Old, () => {}, async function go() {}, function* each() {}, Old.bind(null), Object.assign(function f() {}, { a: 1 }));
console.log(Object.create(null), Object.assign(Object.create(null), { a: 1 }), Object.create({ inherited: 1 }));
console.log({ get a() { return 1; }, set b(_) {}, get c() { return 1; }, set c(_) {} });
console.log(new (class Stack extends Array {})(2).fill(0), new (class MyMap extends Map {})([[1, 2]]));
console.log(new (class Tagged { get [Symbol.toStringTag]() { return 'Label'; } })(), Math);
console.log((function () { return arguments; })(1, 'b'));
