for (let i = 0; i < 3; i++) {
  queueMicrotask(() => console.log(i));
  switch (i) {
    case 0:
      continue;
    default:
      break;
  }
}
