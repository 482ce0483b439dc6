const fs = require('fs/promises');
exports.append = async (entry) => {
  const log = JSON.parse(await fs.readFile('log.json', 'utf8'));
  log.push(entry);
  await fs.writeFile('log.json', JSON.stringify(log));
};
