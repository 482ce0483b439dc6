let count = 0;
const pause = () => new Promise((done) => setTimeout(done, 10));
async function bump() { const seen = count; await pause(); count = seen + 1; }
(async () => { for (let n = 0; n < 3; n++) await bump(); console.log(count); })();
