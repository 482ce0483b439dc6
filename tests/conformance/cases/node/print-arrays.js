const range = (length, make = (index) => index) => Array.from({ length }, (_, index) => make(index));
console.log(range(6), range(7));
console.log(range(30, (n) => n ** 3));
console.log(range(12, (n) => 'ab'.repeat(n % 4)));
console.log(range(103));
console.log(range(8, (id) => ({ id })));
console.log([1, , , 4, ,], new Array(5), Object.assign([1], { extra: true }));
console.log('a1'.match(/(?<digit>\d)/));
console.log([[1, [2, [3, [4]]]], []]);
