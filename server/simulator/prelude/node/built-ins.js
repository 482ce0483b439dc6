// Node's built-in modules. One that is not modelled is an unknown.
'use strict';
const native = require('native');
const kernel = require('kernel');

/** Loading one of the large modules may take this many microseconds. */
const LOAD_WORK = 5000;

function pool(name) {
  native.tell('work', LOAD_WORK);
  return require('node/pool-modules')[name];
}

function timers() {
  const { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate } = require('node/timers');
  const exports = { setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate };
  kernel.lazy(exports, 'promises', () => require('node/timers-promises'));
  return exports;
}

function workerThreads() {
  const { MessageChannel, MessagePort } = require('node/message-channel');
  const exports = { MessageChannel, MessagePort, isMainThread: true, parentPort: null, workerData: null, threadId: 0 };
  return kernel.unmodelled(
    exports,
    'worker_threads',
    'BroadcastChannel SHARE_ENV Worker getEnvironmentData receiveMessageOnPort setEnvironmentData',
  );
}

function url() {
  const fileURLToPath = (location) =>
    kernel.isUnknown(location)
      ? kernel.unknown('a path', { isData: true })
      : decodeURI(location.replace('file://', ''));
  return kernel.unmodelled(
    { fileURLToPath },
    'url',
    'URL URLSearchParams Url domainToASCII format parse pathToFileURL resolve urlToHttpOptions',
  );
}

function moduleModule() {
  const createRequire = (location) => {
    const unit = kernel.program.units.findIndex(({ path }) => decodeURI(`${location}`).endsWith(path));
    return require('program/modules').commonJsScope(Math.max(unit, 0)).require;
  };
  return kernel.unmodelled({ createRequire }, 'module', 'Module builtinModules isBuiltin register registerHooks');
}

const MODELLED = {
  __proto__: null,
  assert: () => require('node/assert'),
  'assert/strict': () => require('node/assert').strict,
  buffer: () => require('node/buffer'),
  console: () => require('console'),
  crypto: () => pool('crypto'),
  dns: () => pool('dns'),
  'dns/promises': () => pool('dns').promises,
  events: () => require('node/events'),
  fs: () => require('node/fs'),
  'fs/promises': () => require('node/fs').promises,
  module: moduleModule,
  path: () => require('node/path'),
  'path/posix': () => require('node/path'),
  perf_hooks: () =>
    kernel.unmodelled(
      { ...require('web/performance') },
      'perf_hooks',
      'PerformanceObserver createHistogram monitorEventLoopDelay',
    ),
  process: () => require('node/process').process,
  timers,
  'timers/promises': () => require('node/timers-promises'),
  url,
  util: () => require('node/util'),
  'util/types': () => require('node/util').types,
  worker_threads: workerThreads,
  zlib: () => pool('zlib'),
};
const loaded = new Map();

/** `undefined` for a module that is not modelled. */
function load(specifier) {
  const name = specifier.replace(/^node:/, '');
  if (kernel.node === 10 && (name !== specifier || name.includes('/') || name === 'worker_threads')) {
    kernel.stop(`The prediction stops here: Node 10 has no module ${specifier}`);
  }
  if (!loaded.has(name)) loaded.set(name, MODELLED[name]?.());
  return loaded.get(name);
}

module.exports = { load };
