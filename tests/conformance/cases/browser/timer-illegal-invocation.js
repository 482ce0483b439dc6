const o = { f: setTimeout };
try {
  o.f(() => console.log('ran'));
} catch (e) {
  console.log(e.message);
}
const { log } = console;
try {
  const g = document.createElement;
  g('a');
} catch (e) {
  console.log(e.name);
}
