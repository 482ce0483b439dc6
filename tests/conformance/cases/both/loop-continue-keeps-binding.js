for (let i = 0; i < 3; i++) {
  queueMicrotask(() => console.log(i));
  if (i < 5) continue;
}
