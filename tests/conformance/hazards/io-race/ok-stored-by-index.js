const fs = require('fs');
const kinds = [];
let left = 2;
[__filename, __dirname].forEach((path, index) => {
  fs.stat(path, () => { kinds[index] = index ? 'folder' : 'file'; if (--left === 0) console.log(kinds.join()); });
});
