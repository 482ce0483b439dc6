const fs = require('fs');
console.log(fs.writeSync(1, 'é\n'), fs.writeSync(1, Buffer.from('-bytes\n-'), 1, 6));
fs.writeFileSync(1, 'file\n'); fs.appendFileSync(1, Buffer.from('appended\n'));
fs.writevSync(1, [Buffer.from('two '), Buffer.from('parts\n')]);
fs.write(1, 'later\n', (error, count, text) => {
  console.log(error, count, text.trim());
  fs.writeFile(1, 'last\n', (failure) => console.log(failure));
});
