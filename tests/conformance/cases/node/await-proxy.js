const p = new Proxy(
  { a: 1 },
  {
    get(t, k, r) {
      console.log('get', String(k));
      return t[k];
    },
    has(t, k) {
      console.log('has');
      return k in t;
    },
  },
);
(async () => {
  await p;
  console.log('x');
})();
p.a;
'a' in p;
console.log(p);
