const log = require('fs').createWriteStream('app.log');
log.write('started\n');
log.end('done\n', () => process.exit(0));
