const functions = [setTimeout, clearInterval, queueMicrotask, requestAnimationFrame, fetch, alert, addEventListener];
const methods = [document.createElement, document.querySelector, document.body.insertBefore, performance.now];
const others = [Event, MouseEvent, MutationObserver, MessageChannel, new MessageChannel().port1.postMessage];
for (const it of [...functions, ...methods, ...others, console.count, scheduler.postTask, new XMLHttpRequest().open])
  console.log(`${it.name} ${it.length}`);
