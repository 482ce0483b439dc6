const fs = require('fs');
function report() {
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
}
exports.check = () => fs.stat(__filename, report);
