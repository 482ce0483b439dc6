let rounds = 0;
setTimeout(() => {
  clearInterval(interval);
  console.log('stop');
}, 300);
const interval = setInterval(() => console.log('round', ++rounds), 100);
