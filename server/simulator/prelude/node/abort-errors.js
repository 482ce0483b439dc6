// How Node's own APIs check the signal that they are given, and fail when it aborts.
'use strict';

/** Throws unless `signal` looks like one. @returns {boolean} False for an unknown, which is taken never to abort. */
function checkSignal(name, signal) {
  if (require('web/abort').isAssumedQuiet(signal)) return false;
  if (Object(signal) === signal && 'aborted' in signal) return true;
  throw require('node/arguments').wrongType(name, 'an instance of AbortSignal', signal);
}

/**
 * Listens for one event as Node's own code does: no listener before it can stop it.
 * @type {(target: object, type: string, callback: Function) => () => void}
 */
function listenOnce(target, type, callback) {
  const lists = require('web/listeners');
  if (!lists.stateOf(target)) {
    target.addEventListener(type, callback, { once: true });
    return () => target.removeEventListener(type, callback);
  }
  const listener = { type, callback, site: require('kernel').site(), once: true, isUnstoppable: true };
  lists.addListener(target, listener);
  return () => lists.removeListener(target, listener);
}

class AbortError extends Error {}
require('web/members').classes.add(AbortError);

function abortError(signal) {
  const error = new AbortError('The operation was aborted', { cause: signal.reason });
  return Object.assign(error, { code: 'ABORT_ERR', name: 'AbortError' });
}

module.exports = { abortError, checkSignal, listenOnce };
