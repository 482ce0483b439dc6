(async () => {
  for (let i = 0; i < 3; i++) {
    queueMicrotask(() => console.log(i));
    await 0;
  }
  for (let i = 0; i < 2; i++) {
    try {
      let y = i;
      queueMicrotask(() => console.log(y));
      throw 1;
    } catch (e) {
      queueMicrotask(() => console.log(e));
    }
  }
})();
