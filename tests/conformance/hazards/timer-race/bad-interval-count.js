let ticks = 0;
const ticker = setInterval(() => ticks++, 100);
setTimeout(() => { clearInterval(ticker); console.log(ticks); }, 501);
