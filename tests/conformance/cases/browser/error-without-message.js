addEventListener('error', (event) => console.log(event.message));
throw new Error();
