// Returning a promise from `then` costs two more microtasks than returning a value.
Promise.resolve()
  .then(() => Promise.resolve())
  .then(() => console.log('after the returned promise'));

Promise.resolve()
  .then(() => console.log(1))
  .then(() => console.log(2))
  .then(() => console.log(3))
  .then(() => console.log(4));
