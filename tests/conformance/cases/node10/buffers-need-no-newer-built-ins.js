const text = Buffer.from('é\ud800');
console.log(text.toString('hex'), Buffer.byteLength('é'), Buffer.concat([text, text]).toString('base64'));
require('fs').readFile(__filename, (error, bytes) => console.log(error, bytes.slice(0, 5).toString()));
