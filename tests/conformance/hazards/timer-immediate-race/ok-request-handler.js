require('http').createServer((request, response) => {
  setTimeout(() => response.end('b'), 0);
  setImmediate(() => response.write('a'));
});
