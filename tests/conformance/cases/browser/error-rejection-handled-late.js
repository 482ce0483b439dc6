addEventListener('unhandledrejection', (e) => {
  console.log('u', e.reason);
  setTimeout(() => e.promise.catch(() => console.log('c')));
});
addEventListener('rejectionhandled', (e) => console.log('h'));
Promise.reject(1);
setTimeout(() => console.log('t'));
setTimeout(() => console.log('t2'), 50);
