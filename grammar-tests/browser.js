// host: browser
const React = require('react'); // => sync require
const button = document.querySelector('button'); // => sync
button.addEventListener('click', draw); // => event addEventListener
button.onclick = draw; // => event onevent
button.onclick = null;
button.click(); // => sync Element#.click
button.dispatchEvent(new Event('click')); // => sync dispatchEvent; sync
window.addEventListener('message', draw); // => message addEventListener('message')
window.postMessage(process.env.MODE); // => message postMessage
const { port1, port2 } = new MessageChannel(); // => sync
port1.onmessage = draw; // => message onmessage
port2.postMessage(1); // => message MessagePort#.postMessage
new MutationObserver(draw).observe(button); // => microtask MutationObserver; microtask MutationObserver#.observe
function draw() { window.requestAnimationFrame(draw); } // => frame requestAnimationFrame
requestIdleCallback(draw); // => idle requestIdleCallback
scheduler.postTask(draw); // => task scheduler.postTask
fetch('/').then(alert); // => io fetch; microtask Promise#.then
new XMLHttpRequest().send(); // => sync; io XMLHttpRequest#.send
