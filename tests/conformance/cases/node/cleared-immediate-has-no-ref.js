const immediate = setImmediate(() => {});
clearImmediate(immediate);
console.log(immediate.hasRef());
