for (let i = 0; i < 3; i++) {
  try {
    queueMicrotask(() => console.log(i));
    continue;
  } finally {
  }
}
