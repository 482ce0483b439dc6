try {
  const o = {};
  o.o = o;
  JSON.stringify(o);
} catch (e) {
  console.log(e.message);
}
