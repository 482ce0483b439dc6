process.on('uncaughtException', (error) => console.log(error.code, error.message.slice(-28)));
Promise.reject({ message: 'like an error', stack: 'its own' });
Promise.reject({ message: 'plain' });
Promise.reject(new RangeError('real'));
