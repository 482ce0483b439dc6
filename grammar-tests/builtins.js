// schedules nothing
const list = [3, 1].map(String).sort(); // => sync; sync
list.push(Math.max(1, 2)); // => sync; sync
list.pop()(); // => sync; unknown
Object.keys(JSON.parse('{}')).forEach(parseInt); // => sync; sync; sync
const seen = new Map(); // => sync
seen.get('a').start(); // => sync; unknown
console.log(`${Date.now()}`.trim()); // => sync console.log; sync; sync
undeclared(); // => unknown
(() => {})(); // => sync

class Shape {
  static make() { return new this().area(); } // => sync; sync
  area() { return this.side() + this.missing(); } // => sync; unknown
  side = () => 1;
  get handler() { return undeclared; }
}
class Square extends Shape {
  constructor() { super(); super.area(); this.handler(); } // => sync; sync; unknown
}
Square.make(); // => sync
