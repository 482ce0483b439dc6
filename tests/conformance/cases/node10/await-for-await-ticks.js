async function* g() {
  yield 1;
  await 0;
  yield 2;
}
(async () => {
  for await (const x of g()) console.log('v', x);
  for await (const x of [Promise.resolve(3)]) console.log('v', x);
})();
let p = Promise.resolve();
for (let k = 0; k < 22; k++) p = p.then(() => console.log(k));
