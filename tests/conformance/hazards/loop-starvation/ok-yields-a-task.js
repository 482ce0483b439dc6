let ready = false;
setTimeout(() => { ready = true; }, 10);
(async () => { while (!ready) await new Promise((resolve) => setTimeout(resolve, 25)); console.log('ready'); })();
