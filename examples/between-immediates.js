// Since Node 11, microtasks run after each callback.
// Try --runtime node10 for the order in older articles.
for (const name of ['first', 'second']) {
  setImmediate(() => {
    console.log(name);
    Promise.resolve().then(() => console.log(`after ${name}`));
  });
}
