function f(a, b) {
  a = 5;
  console.log(arguments[0]);
  b = 2;
  console.log(arguments[1]);
  [].shift.call(arguments);
  console.log(a, [...arguments]);
}
f(1);
f(1, 3);
function g(a = 1) {
  a = 2;
  console.log(arguments[0]);
}
g(7);
