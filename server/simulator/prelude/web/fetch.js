// `fetch`: I/O whose reply, and whose time, are unknown.
'use strict';
const kernel = require('kernel');
const { Promise } = require('language/intrinsics');

function fetch(resource, options = undefined) {
  const signal = kernel.isUnknown(options) ? undefined : options?.signal;
  kernel.assume('Assumes that this request gets a reply, some time later');
  kernel.unknownCall(`fetch(${require('unknown/preview').preview(resource)})`);
  return new Promise((resolve, reject) => {
    const isAbortable = signal && !kernel.isUnknown(signal);
    if (isAbortable && signal.aborted) return reject(signal.reason);
    const id = kernel.background('fetch', () => resolve(kernel.unknown('response', { isObject: true, isPlain: true })));
    if (isAbortable) require('web/abort').whenAborted(signal, () => (kernel.cancel(id), reject(signal.reason)));
  });
}

module.exports = { fetch };
