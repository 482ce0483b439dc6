// How Node's own APIs check the signal that they are given, and fail when it aborts.
'use strict';

/** Throws unless `signal` looks like one. @returns {boolean} False for an unknown, which is taken never to abort. */
function checkSignal(name, signal) {
  if (require('web/abort').isAssumedQuiet(signal)) return false;
  if (Object(signal) === signal && 'aborted' in signal) return true;
  throw require('node/arguments').wrongType(name, 'an instance of AbortSignal', signal);
}

class AbortError extends Error {}

function abortError(signal) {
  const error = new AbortError('The operation was aborted', { cause: signal.reason });
  return Object.assign(error, { code: 'ABORT_ERR', name: 'AbortError' });
}

module.exports = { abortError, checkSignal };
