const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
async function save() { await sleep(20); await sleep(30); console.log('saved'); }
async function check() { await sleep(51); console.log('checked'); }
save();
check();
