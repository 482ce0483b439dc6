class P extends Promise {
  constructor(f) {
    console.log('c');
    super(f);
  }
}
(async () => {
  await P.resolve(1);
  console.log('d');
})();
console.log(P.resolve(2));
P.all([1]).then(() => console.log('all'));
