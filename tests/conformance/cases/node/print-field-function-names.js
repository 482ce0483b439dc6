class A {
  static x = this.name;
  static #p = 1;
  'a b' = 1;
  1 = 2;
  static async *g() {}
  get z() {
    return 1;
  }
}
console.log(A, new A(), class extends A {}, Object.getOwnPropertyDescriptor(A.prototype, 'z'));
class B {
  f = function () {};
  g = () => {};
  h = class {};
  i = async () => {};
}
console.log(new B());
