let rounds = 0;
const interval = setInterval(() => console.log('round', ++rounds), 100);
setTimeout(() => {
  clearInterval(interval);
  console.log('stop');
}, 300);
