for (let i = 0; i < 3; i++) {
  let i = 'abc';
  console.log(i);
}
for (var j = 0; j < 2; j++) {
  (function (j) {
    queueMicrotask(() => console.log(j));
  })(j);
}
for (let i = 0; i < 5; i++) {
  queueMicrotask(() => console.log(i));
  i++;
}
for (let i = (queueMicrotask(() => console.log('i', i)), 0); i < 2; i++) {}
