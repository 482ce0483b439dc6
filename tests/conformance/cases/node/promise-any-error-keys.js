for (const inputs of [[], [Promise.reject(1)]]) {
  Promise.any(inputs).catch((error) => console.log(Object.getOwnPropertyNames(error), error.errors));
}
console.log('prototype' in Promise.prototype.then);
globalThis.Promise = null;
require('fs').promises.stat(__filename).then(() => console.log('stat'));
