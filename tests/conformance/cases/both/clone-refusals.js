for (const value of [() => 1, Symbol('s'), { nested: [Promise.resolve()] }, new WeakMap()]) {
  try { structuredClone(value); } catch (error) { console.log(error.name, error.code, error.message); }
}
const buffer = new ArrayBuffer(4);
const moved = structuredClone({ view: new Uint16Array(buffer, 2) }, { transfer: [buffer] });
console.log(buffer.byteLength, moved.view.buffer.byteLength, moved.view.length);
