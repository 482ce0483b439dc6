const dns = require('dns');
dns.lookup('::1', (error, address, family) => console.log(address, family));
require('util').promisify(dns.lookup)('127.0.0.1').then(console.log);
Promise.resolve().then(() => console.log('microtask'));
dns.lookup('::1', { all: true }, (error, addresses) => console.log(addresses));
