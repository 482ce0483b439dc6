process.stdout.write('a');
process.stdout.write('b\n', () => console.log('cb'));
process.nextTick(() => console.log('n'));
Promise.resolve().then(() => console.log('p'));
process.stdout.write('c\n', () => console.log('cb2'));
process.nextTick(() => console.log('n2'));
