// `crypto`, `zlib` and `dns`, as far as they are work for the thread pool. Their results are unknown.
'use strict';
const kernel = require('kernel');
const { WINDOW_MS, blocking, data, withCallback, withPromise } = require('node/pool');

const SLOW_MS = 2000;
/** PBKDF2 gets through at least this many iterations in a millisecond. */
const ITERATIONS_PER_MS = 200;

const yields = (label, job) => () => ({ ...job, results: () => [data(label)] });

function define(exports, moduleName, plans) {
  for (const [name, plan] of Object.entries(plans)) {
    exports[name] = withCallback(`${moduleName}.${name}`, plan);
    exports[`${name}Sync`] = blocking(`${moduleName}.${name}Sync`, plan);
  }
  return exports;
}

/** These block unless they are given a callback. */
function either(api, plan) {
  return (...args) => (typeof args.at(-1) === 'function' ? withCallback : blocking)(api, plan)(...args);
}

const crypto = define({}, 'crypto', {
  pbkdf2: (_password, _salt, iterations) =>
    yields('a key', { windowMs: WINDOW_MS + Math.floor(iterations / ITERATIONS_PER_MS) })(),
  scrypt: yields('a key', { windowMs: SLOW_MS }),
  hkdf: yields('a key'),
  randomFill: yields('random bytes'),
  generateKeyPair: () => ({ windowMs: SLOW_MS, results: () => [data('a public key'), data('a private key')] }),
});
crypto.randomBytes = either('crypto.randomBytes', yields('random bytes'));
crypto.randomInt = either('crypto.randomInt', yields('a random number'));
crypto.randomUUID = () => data('a random id');
kernel.unmodelled(
  crypto,
  'crypto',
  'constants createCipheriv createDecipheriv createHash createHmac createPrivateKey createPublicKey createSecretKey createSign createVerify generateKey getHashes getRandomValues hash privateDecrypt publicEncrypt sign subtle timingSafeEqual verify webcrypto',
);

const packs = yields('compressed data', { trips: 2 });
const unpacks = yields('decompressed data', { trips: 1, mayFail: true });
const zlib = define({}, 'zlib', {
  gzip: packs,
  deflate: packs,
  deflateRaw: packs,
  brotliCompress: packs,
  gunzip: unpacks,
  inflate: unpacks,
  inflateRaw: unpacks,
  unzip: unpacks,
  brotliDecompress: unpacks,
});
kernel.unmodelled(
  zlib,
  'zlib',
  'constants crc32 createBrotliCompress createBrotliDecompress createDeflate createDeflateRaw createGunzip createGzip createInflate createInflateRaw createUnzip',
);

const isAddress = (host) => typeof host === 'string' && /^(\d{1,3}\.){3}\d{1,3}$/.test(host);
const resolves = (host) => ({
  windowMs: host === 'localhost' ? WINDOW_MS : null,
  mayFail: host !== 'localhost',
  results: () => [data('an address'), data('an address family')],
});
const RESOLVERS =
  'Resolver getServers lookupService resolve resolve4 resolve6 resolveMx resolveSrv resolveTxt reverse setDefaultResultOrder setServers';
const dns = {
  // An address needs no look-up, and comes back in a tick.
  lookup: (host, ...rest) =>
    isAddress(host)
      ? kernel.host.nextTick(rest.at(-1), null, host, 4)
      : withCallback('dns.lookup', resolves)(host, ...rest),
  promises: {
    lookup: (host) =>
      isAddress(host)
        ? Promise.resolve({ address: host, family: 4 })
        : withPromise('dns.promises.lookup', resolves)(host),
  },
};
kernel.unmodelled(dns, 'dns', RESOLVERS);
kernel.unmodelled(dns.promises, 'dns.promises', RESOLVERS);

module.exports = { crypto, dns, zlib };
