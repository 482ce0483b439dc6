const text = Buffer.from('é\ud800');
console.log(text.toString('hex'), Buffer.byteLength('é'), Buffer.concat([text, text]).toString('base64'));
