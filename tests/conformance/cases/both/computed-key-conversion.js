const key = (name) => ({ toString: () => (console.log('key', name), name) });
const value = (name) => console.log('value', name);
const symbol = Symbol('s');
const made = { [key('a')]: value('a'), [key('b')]: () => {}, [{ [Symbol.toPrimitive]: () => symbol }]: 1 };
console.log(made.b.name, made[symbol], Object.keys(made).join());
