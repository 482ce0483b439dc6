let stopped = false;
setTimeout(() => { stopped = true; }, 5);
function work() { if (!stopped) schedule(); }
function schedule() { queueMicrotask(work); }
schedule();
