function A() {}
function B() {}
B.prototype = Object.create(A.prototype);
console.log(new B(), B.prototype);
B.prototype.constructor = B;
console.log(new B(), B.prototype);
function E(m) {
  this.message = m;
}
E.prototype = Object.create(Error.prototype);
console.log(new E('x') + '');
