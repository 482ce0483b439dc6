class A {
  static plain() {}
  static /* note */ async *both() {}
  static get value() {}
  static static() {}
  static ['computed']() {}
  static() {}
  staticLike() {}
}
const { get } = Object.getOwnPropertyDescriptor(A, 'value');
for (const method of [A.plain, A.both, get, A.static, A.computed, A.prototype.static, A.prototype.staticLike]) {
  console.log(`${method}`);
}
