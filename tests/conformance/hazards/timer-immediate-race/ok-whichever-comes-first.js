exports.soon = function soon(task) {
  const run = () => { clearTimeout(timer); clearImmediate(immediate); task(); };
  const timer = setTimeout(run, 0);
  const immediate = setImmediate(run);
};
