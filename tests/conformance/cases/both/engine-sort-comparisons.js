console.log([3, 1, 2].sort((a, b) => a > b).join(), [1, 2, 3, 4].sort(() => -1).join());
console.log([5, 3, undefined, 1, , 4, 2].sort((a, b) => { console.log(a, b); return a - b; }).join());
console.log([[1, 'a'], [1, 'b'], [0, 'c']].toSorted((x, y) => (x[0] < y[0] ? -1 : 1)).join(' '));
