// @ts-check
// What `fs` writes to descriptors 1 and 2, which is a print.
'use strict';
const kernel = require('kernel');

/** @typedef {{ from(data: string | Uint8Array): Uint8Array, concat(list: unknown[]): Uint8Array }} BufferMakers */

const WRITES = /^(write|writev|writeFile|appendFile)$/;
const DEVICES = /^\/(dev\/(std|fd\/|tty)|proc\/self\/fd\/)/;

/**
 * The bytes of a call's data, if its other arguments are plain ones.
 * @type {(name: string, data: unknown, rest: any[]) => Uint8Array | undefined}
 */
function bytesOf(name, data, rest) {
  const Buffer = /** @type {BufferMakers} */ (/** @type {unknown} */ (require('node/buffer').Buffer));
  if (name === 'writev') return rest.length === 0 && Array.isArray(data) ? Buffer.concat(data) : undefined;
  const isWhole = rest.every((option) => option == null || option === 'utf8' || option === 'utf-8');
  if (typeof data === 'string') return isWhole ? Buffer.from(data) : undefined;
  if (kernel.isUnknown(data) || !(data instanceof Uint8Array)) return undefined;
  if (isWhole) return Buffer.from(data);
  const [offset, length = data.length - offset, position] = rest;
  const isRange = [offset, length].every((count) => Number.isInteger(count) && count >= 0);
  const fits = name === 'write' && isRange && offset + length <= data.length && position == null;
  return fits ? Buffer.from(data.subarray(offset, offset + length)) : undefined;
}

const assumeTurn = () =>
  kernel.assume('Assumes when the thread pool writes this output, which races with other prints');

/**
 * The job for `fs[name](target, …)`, if that prints. See `node/pool`.
 * @type {(name: string, isBlocking: boolean, target: unknown, data: unknown, ...rest: unknown[]) => object | undefined}
 */
function printingJob(name, isBlocking, target, data, ...rest) {
  const isStandard = target === 1 || target === 2;
  const bytes = isStandard && WRITES.test(name) && bytesOf(name, data, rest);
  if (!bytes) {
    const paths = name === 'copyFile' || name === 'cp' ? [data] : [target];
    if ((isStandard && name !== 'fstat') || paths.some((path) => typeof path === 'string' && DEVICES.test(path)))
      kernel.assume(`Assumes that fs.${name} does nothing to the output`);
    return undefined;
  }
  const { host } = kernel;
  const site = kernel.site();
  host.beforeOutput?.();
  // Another thread writes, at any time before the callback.
  if (!isBlocking) host.beforeOutput = assumeTurn;
  const results = () => {
    if (!isBlocking) host.beforeOutput = undefined;
    if (bytes.length > 0) kernel.invoke(site, kernel.print, null, [bytes.toString(), target === 1 ? 0 : 1]);
    return name.endsWith('File') ? [] : [bytes.length, data];
  };
  return { results };
}

module.exports = { printingJob };
