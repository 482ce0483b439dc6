'use strict';
try {
  Object.freeze({ a: 1 }).a = 2;
} catch (e) {
  console.log(e.message);
}
