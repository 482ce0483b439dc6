const step = (done, value) => ({
  get done() { console.log('done', value); return done; },
  get value() { console.log('value', value); return value; },
});
const inner = {
  [Symbol.asyncIterator]() { return this; },
  next: () => step(false, 'next'),
  throw: () => step(false, 'throw'),
  return: () => step(true, 'return'),
};
const outer = (async function* () { yield* inner; })();
outer.next();
outer.throw();
outer.return().then((last) => console.log(last.value, last.done));
