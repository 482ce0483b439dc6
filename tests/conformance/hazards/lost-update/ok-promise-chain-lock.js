let count = 0;
let tail = Promise.resolve();
export async function bump(pause) {
  const previous = tail;
  let release;
  tail = new Promise((done) => { release = done; });
  await previous;
  try { const seen = count; await pause(); count = seen + 1; } finally { release(); }
}
