console.log('never');
let top = 1;
