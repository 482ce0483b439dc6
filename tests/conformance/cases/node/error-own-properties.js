const e = new Error('x', { cause: 1 });
console.log(
  Object.keys(e),
  e.hasOwnProperty('stack'),
  e.hasOwnProperty('message'),
  { ...e },
  JSON.stringify(e, Object.getOwnPropertyNames(new Error()).slice(1)),
  Object.getOwnPropertyNames(e),
);
