const done = (...given) => console.log('done', given);
process.stdout.write('a\n', done);
process.nextTick(() => console.log('first tick'));
process.stdout.write('b\n');
process.stdout.write('630a', 'hex', done);
process.nextTick(() => console.log('second tick'));
console.log('d');
process.stdout.write('e\n', done);
