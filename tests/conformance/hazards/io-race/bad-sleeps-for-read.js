const fs = require('fs');
let config;
fs.readFile('config.json', 'utf8', (error, text) => { config = JSON.parse(text); });
setTimeout(() => console.log(config.port), 100);
