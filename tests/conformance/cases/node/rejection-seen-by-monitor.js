process.on('uncaughtExceptionMonitor', (error, origin) => console.log(error.code, origin));
Promise.reject('text');
