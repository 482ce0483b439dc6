const fs = require('fs');
fs.writeFile('data.json', '[]', () => {});
fs.writeFile('index.json', '{}', () => process.exit(0));
