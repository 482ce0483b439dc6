const { readFile } = require('fs/promises');
exports.concatenate = async (paths) => {
  const parts = [];
  await Promise.all(paths.map(async (path) => { parts.push(await readFile(path, 'utf8')); }));
  return parts.join('');
};
