const waiting = [];
let inside = false;
const enter = () => (inside ? new Promise((go) => waiting.push(go)) : (inside = true));
const leave = () => (waiting.length ? waiting.shift()() : (inside = false));
let count = 0;
export async function bump() {
  await enter();
  const seen = count;
  await new Promise((done) => setTimeout(done, 5));
  count = seen + 1;
  leave();
}
