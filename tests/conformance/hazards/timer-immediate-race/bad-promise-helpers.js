const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const turn = () => new Promise(setImmediate);
sleep(0).then(() => console.log('slept'));
turn().then(() => console.log('turned'));
