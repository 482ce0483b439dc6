'use strict';
class Point { x = 1; }
const fixed = Object.defineProperty({}, 'x', { value: 1 });
for (const owner of [fixed, Object.freeze(new Point())]) {
  try { owner.x++; } catch (error) { console.log(error.message); }
}
const list = Object.freeze([1]);
try { list[0] = 2; } catch (error) { console.log(error.message); }
