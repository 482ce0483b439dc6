const fs = require('fs/promises');
const limit = new Promise((resolve) => setTimeout(resolve, 5, 'slow'));
Promise.race([fs.stat(__filename).then(() => 'fast'), limit]).then(console.log);
