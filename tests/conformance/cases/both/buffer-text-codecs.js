const bytes = new TextEncoder().encode('a€😀\ud800');
console.log(bytes.join(' '));
const decoder = new TextDecoder();
console.log(decoder.decode(bytes.subarray(0, 3), { stream: true }), decoder.decode(bytes.subarray(3)));
console.log(escape(decoder.decode(new Uint8Array([0xef, 0xbb, 0xbf, 0xe2, 0x82, 0x61, 0xff]).buffer)));
console.log(JSON.stringify(new TextEncoder().encodeInto('a€', new Uint8Array(3)), ['read', 'written']));
try { new TextDecoder('utf-8', { fatal: true }).decode(new Uint8Array([0xff])); } catch (error) { console.log(error.message); }
