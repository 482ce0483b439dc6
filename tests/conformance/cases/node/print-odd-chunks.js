const { write } = process.stdout;
process.stdout.write(new Uint16Array([0x0a41]));
try { process.stdout.write(null); } catch (error) { console.log(error.code, error.message); }
console.log(process.hasOwnProperty('pid'), Object.hasOwn(process, 'on'), `${performance}`);
process.stdout.write = function (text, ...rest) { return write.call(this, `${rest.length} ${text}`, ...rest); };
require('util').promisify(require('fs').write)(1, 'a\n').then((result) => console.log(result));
