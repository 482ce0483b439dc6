const beat = setInterval(() => {
  console.log('beat', beat._idleTimeout, beat._repeat, beat._destroyed);
  beat._idleTimeout = -1;
}, 10);
const once = setInterval(() => { console.log('once'); once._repeat = null; }, 30);
const swapped = setTimeout(() => console.log('never'), 50, 'argument');
swapped._onTimeout = (given) => console.log('swapped', given, swapped._timerArgs);
setTimeout(() => console.log('dropped'), 60)._onTimeout = null;
const cleared = setTimeout(() => {}, 2.5);
console.log(cleared._idleTimeout, cleared._repeat);
clearTimeout(cleared);
console.log(cleared._idleTimeout, cleared._onTimeout, cleared._destroyed);
