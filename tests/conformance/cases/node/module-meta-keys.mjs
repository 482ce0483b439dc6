console.log(Object.keys(import.meta));
