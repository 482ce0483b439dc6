const custom = Symbol.for('nodejs.util.inspect.custom');
class Box {
  constructor(value) { this.value = value; }
  [custom](depth, options, inspect) { return depth < 0 ? '[Box]' : `Box<${inspect(this.value, options)}>`; }
}
console.log(new Box('a'), { a: { b: { c: new Box(1) } } }, Box.prototype);
console.log({ lines: { [custom]: () => 'one\ntwo' } }, { [custom]: () => ({ other: [1] }) });
console.dir(new Box(1));
