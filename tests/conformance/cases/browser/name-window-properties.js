var name = 1;
console.log(typeof name, name);
var status = 2;
console.log(typeof status);
var top = 1;
console.log(typeof top);
