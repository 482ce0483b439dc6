console.log(process instanceof require('events'));
const { emit } = process;
process.emit = function (type, ...rest) {
  console.log('emit', type, ...rest);
  return emit.call(this, type, ...rest);
};
