// has a syntax error
setTimeout((): void => {}, 1 as number); // => timer setTimeout
function save(name: string, size: ) {}
queueMicrotask(save); // => microtask queueMicrotask
