process.exitCode = 3;
process.on('exit', (code) => console.log(code));
const done = (code) => process.exit(code);
done();
