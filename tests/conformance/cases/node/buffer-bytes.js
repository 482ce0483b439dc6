const bytes = Buffer.alloc(8);
const view = bytes.slice(2, 6);
console.log(view.writeUInt16BE(0xcafe), bytes.writeInt8(-2, 7), bytes, bytes.readUInt32LE(2), bytes.readBigInt64BE());
console.log(view.write('€€'), bytes, Buffer.from('abc').copy(bytes, 6), bytes);
console.log(Buffer.concat([view, Buffer.from([256 + 1])]), view.map((byte) => byte >> 4), Buffer.compare(view, bytes));
console.log(Buffer.isBuffer(view), Buffer.isBuffer(new Uint8Array(1)), view instanceof Uint8Array);
try { bytes.readUInt32BE(6); } catch (error) { console.log(error.code, error.message); }
try { bytes.writeUInt8(256); } catch (error) { console.log(error.code, error.message); }
try { Buffer.from(1); } catch (error) { console.log(error.code, error.message); }
