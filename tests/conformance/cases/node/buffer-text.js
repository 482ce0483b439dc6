const text = Buffer.from('héllo €');
console.log(text, text.length, Buffer.byteLength('€'), `${text}`, JSON.stringify(Buffer.from('a')));
for (const encoding of ['hex', 'base64', 'base64url', 'latin1', 'utf16le']) {
  console.log(text.toString(encoding), Buffer.from(text.toString(encoding), encoding).equals(text));
}
console.log(text.toString('utf8', 0, 2), text.indexOf('llo'), text.includes('x'), text.lastIndexOf(108));
console.log(Buffer.alloc(52, 'ab'), { empty: Buffer.alloc(0) });
try { text.toString('morse'); } catch (error) { console.log(error.code, error.message); }
