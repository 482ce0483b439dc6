async function f() {
  return (await 1) + (await 2);
}
f().then(console.log);
(async () => {
  console.log(await 1, await 2);
  const o = { [await 'a']: await 2 };
  console.log(
    o,
    `${await 3}`,
    -(await 1),
    (await Promise.resolve((x) => x))(4),
    await await 1,
    typeof (await 1),
    (await 0) ? 1 : 2,
    (await 2) ** 2,
  );
  let a = 1;
  a += await 2;
  console.log(a);
  class X {
    [await 'k']() {}
  }
  console.log(new X().k);
})();
