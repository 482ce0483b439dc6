process.on('uncaughtException', (error, origin) => console.log(error.message, origin));
throw new Error('at the top');
