// `process`. It becomes an emitter only when it is used as one, since most programs want only `nextTick`.
'use strict';
const native = require('native');
const kernel = require('kernel');

const { host } = kernel;
const streams = [];

function stream(index, name) {
  function write(chunk, encoding, callback = encoding) {
    const site = native.site();
    if (typeof chunk !== 'string' && !kernel.isUnknown(chunk) && !(chunk instanceof Uint8Array)) {
      throw require('node/arguments').wrongType(
        'chunk',
        'of type string or an instance of Buffer, TypedArray, or DataView',
        chunk,
      );
    }
    const text = kernel.isUnknown(chunk)
      ? kernel.describe(chunk)
      : typeof chunk === 'string'
        ? chunk
        : require('node/buffer').Buffer.from(chunk).toString();
    if (text) kernel.invoke(site, native.print, null, [text, index]);
    if (typeof callback === 'function') host.nextTick(callback, null);
    return true;
  }
  const object = { write, fd: index + 1 };
  require('web/members').complete(object, 'process.stdout', `process.${name}`);
  streams[index] = { object, write };
  return kernel.opaque(object, `process.${name}`);
}

function hrtime([seconds, nanoseconds] = [0, 0]) {
  const elapsed = kernel.now() * 1e6 - (seconds * 1e9 + nanoseconds);
  return [Math.floor(elapsed / 1e9), elapsed % 1e9];
}
hrtime.bigint = () => BigInt(kernel.now()) * 1_000_000n;

function checkedCode(code) {
  if (code == null) return undefined;
  const number = Number(code);
  if (kernel.node === 10 || kernel.isUnknown(code)) return number;
  const isNumber = typeof code === 'number' || (typeof code === 'string' && code !== '' && !Number.isNaN(number));
  if (!isNumber) throw require('node/errors').invalidType('code', 'number', code);
  if (!Number.isInteger(number)) throw require('node/arguments').outOfRange('code', 'an integer', number);
  return number;
}

const process = {
  nextTick: (callback, ...args) => host.nextTick(host.checkCallback(callback), ...args),
  exit(code) {
    const isGiven = require('node/profile').exitTakesAnyArgument ? arguments.length > 0 : code != null;
    host.exitNow(isGiven ? checkedCode(code) : host.exitCode);
  },
  get exitCode() {
    return host.exitCode;
  },
  set exitCode(code) {
    kernel.wrote();
    host.exitCode = checkedCode(code);
  },
  hrtime,
  uptime: () => kernel.now() / 1000,
  getBuiltinModule: (name) => require('node/built-ins').load(name),
  [Symbol.toStringTag]: 'process',
};
kernel.lazy(process, 'stdout', () => stream(0, 'stdout'));
kernel.lazy(process, 'stderr', () => stream(1, 'stderr'));
kernel.lazy(process, 'env', () => kernel.unknown('process.env', { isObject: true, isData: true }));
kernel.lazy(process, 'argv', () => [
  kernel.unknown('the path of Node', { isData: true }),
  kernel.program.units[0].path,
]);
kernel.opaque(process, 'process');

/** Looks up what is missing on `process`: first the emitter's methods, then the members that are not modelled. */
const rest = new Proxy(Object.prototype, {
  get(target, name, receiver) {
    if (typeof name !== 'string' || name in target) return Reflect.get(target, name, receiver);
    const EventEmitter = require('node/events');
    Object.setPrototypeOf(process, Object.create(EventEmitter.prototype));
    EventEmitter.call(process);
    require('web/members').complete(process, 'process');
    host.process = process;
    return process[name];
  },
  has: (_, name) => process[name] !== undefined,
});
Object.setPrototypeOf(process, Object.create(rest));

/** The program's own `write`, if it has replaced the stream's. */
function patchedWrite(index) {
  const { object, write } = streams[index] ?? {};
  return object && object.write !== write ? (text) => object.write(text) : undefined;
}
host.patchedWrite = patchedWrite;

module.exports = { process };
