console.log(
  [3, 1, 2, 5, 4].sort((a, b) => {
    console.log(a, b);
    return a - b;
  }),
);
