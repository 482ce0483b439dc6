a: for (let i = 0; i < 3; i++) {
  b: for (let j = 0; j < 3; j++) {
    if (j == 1) continue a;
    if (i == 2) break a;
    queueMicrotask(() => console.log(i, j));
  }
}
x: {
  console.log(1);
  break x;
}
