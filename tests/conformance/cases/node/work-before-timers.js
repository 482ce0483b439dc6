const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));
console.log(fib(29), new Array(1e6).fill(0).length);
setTimeout(() => console.log('second'), 8);
setTimeout(() => console.log('first'), 1);
