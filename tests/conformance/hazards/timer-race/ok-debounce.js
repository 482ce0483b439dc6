export function debounce(task, wait, maxWait) {
  let timer, limit;
  const run = () => { clearTimeout(timer); clearTimeout(limit); limit = undefined; task(); };
  return () => { clearTimeout(timer); timer = setTimeout(run, wait); limit ??= setTimeout(run, maxWait); };
}
