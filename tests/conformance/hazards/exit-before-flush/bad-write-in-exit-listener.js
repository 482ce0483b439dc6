const fs = require('fs');
process.on('exit', () => fs.appendFile('app.log', 'bye\n', () => {}));
