const fs = require('fs');
let header;
fs.stat(__filename, () => { header = 'ready'; });
fs.stat(__dirname, () => console.log(header.toUpperCase()));
