const log = require('fs').createWriteStream('app.log');
process.on('SIGTERM', () => {
  log.end('shutting down\n');
  process.exit(0);
});
