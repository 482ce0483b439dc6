function later(callback, value) { setTimeout(() => callback(value)); }
function step(value) { console.log(value); }
later(console.log, 'passed');
step('once');
