const parent = { name: 'parent', children: [] };
parent.children.push({ parent, siblings: parent.children });
console.log(parent);
const shared = { a: 1 };
console.log([shared, shared]);
const map = new Map();
console.log(map.set(map, map));
const promise = Promise.resolve({});
promise.then((box) => console.log(Object.assign(box, { promise })));
