eval('(async()=>{await 0;console.log(1)})()');
Promise.resolve().then(() => console.log(2));
console.log(3);
