const fs = require('fs');
exports.size = function size(path, done) {
  if (typeof path !== 'string') { done(new TypeError('path must be a string')); return; }
  fs.stat(path, (error, stats) => done(error, stats?.size));
};
