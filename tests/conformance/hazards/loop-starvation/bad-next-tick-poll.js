const fs = require('fs');
let data;
fs.readFile(__filename, (error, result) => { data = result; });
(function poll() { if (data) console.log('read'); else process.nextTick(poll); })();
