exports.download = function download(url, onProgress) {
  onProgress(0);
  return fetch(url).then((reply) => { onProgress(1); return reply; });
};
