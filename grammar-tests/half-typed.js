// has a syntax error
setTimeout(() => { // => timer setTimeout
  const total = ;
  queueMicrotask(work); // => microtask queueMicrotask
});
Promise.resolve().then(() => { // => sync Promise.resolve; microtask Promise#.then
  console.log('a'; // => sync console.log
});
