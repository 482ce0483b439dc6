function f() {
  console.log(this.name, this.length, this.foo, '' + this);
}
f();
var o = { name: 'o', g: () => console.log(JSON.stringify(this.name)) };
o.g();
