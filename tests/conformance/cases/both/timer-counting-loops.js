setTimeout(() => console.log('timer'));
let left = 3e8;
while (left--);
for (let i = 0; i < 1e4; i++) for (let j = 0; j < 2e4; j += 1) {}
let unused = 0, n;
for (n = 0; n <= 5e7; ++n) unused += Math.sqrt(n);
console.log(left, n);
