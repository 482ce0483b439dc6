// Sorting with the comparisons that V8 makes, which show if the comparator prints or is inconsistent.
'use strict';
const kernel = require('kernel');

/** From this length on V8 merges runs, which only a consistent comparator cannot tell. */
const MERGES_FROM = 64;
const FINDS_RUNS_FROM = kernel.node && kernel.node < 26 ? 2 : 8;

/** Finds the run at the start, then inserts the rest by bisection. */
function sortShort(items, compare) {
  let sorted = items.length < FINDS_RUNS_FROM ? 1 : 2;
  if (sorted === 2) {
    const descends = compare(items[1], items[0]) < 0;
    while (sorted < items.length && compare(items[sorted], items[sorted - 1]) < 0 === descends) sorted++;
    if (descends) items.unshift(...items.splice(0, sorted).reverse());
  }
  for (; sorted < items.length; sorted++) {
    let [low, high] = [0, sorted];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compare(items[sorted], items[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    items.splice(low, 0, ...items.splice(sorted, 1));
  }
}

function sort(list, comparator, nativeSort) {
  if (kernel.node === 10)
    kernel.assume('Assumes that Node 10 sorts as later versions do, though its sort is not stable');
  if (list.length >= MERGES_FROM) {
    const checked = (a, b) => {
      const order = comparator(a, b);
      if (typeof order !== 'number') kernel.assume('Assumes an order, but this comparator does not give a number');
      return order;
    };
    return Reflect.apply(nativeSort, list, [checked]);
  }
  const present = Array.prototype.filter.call(list, () => true);
  const items = present.filter((item) => item !== undefined);
  sortShort(items, (a, b) => +comparator(a, b));
  for (let index = 0; index < list.length; index++) {
    if (index < present.length) list[index] = items[index];
    else delete list[index];
  }
  return list;
}

module.exports = { sort };
