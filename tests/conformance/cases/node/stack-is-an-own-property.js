console.log('stack' in Error.prototype, typeof Object.create(Error.prototype).stack);
function Legacy() {
  Error.captureStackTrace(this);
}
Legacy.prototype = Object.create(Error.prototype);
console.log(Object.hasOwn(new Legacy(), 'stack'), typeof new Legacy().stack);
const throwers = [() => null.a, () => JSON.parse('{'), () => new Array(-1), () => decodeURI('%'), () => missing];
for (const thrower of throwers) {
  try {
    thrower();
  } catch (error) {
    console.log(typeof error.stack);
  }
}
Promise.any([]).catch((error) => console.log(typeof error.stack));
