function f() {
  console.log(typeof a, typeof b);
  var a = 1;
  function a() {}
  console.log(typeof a);
  var b = function () {};
}
f();
function g(a) {
  console.log(a);
  function a() {}
  var a = 2;
}
g(1);
function h() {
  console.log(typeof arguments);
  var arguments;
}
h();
function k(a, a) {
  console.log(a);
}
k(1, 2);
