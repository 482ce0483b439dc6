// The first file to run: sets up `require` and the host, and gives the hooks that the engine calls.
'use strict';

module.exports = (native, node, defineSplices) => {
  const loaded = { __proto__: null, native: { exports: native }, version: { exports: node } };
  const load = (name) => {
    if (!loaded[name]) native.load(name)(load, (loaded[name] = { exports: {} }));
    return loaded[name].exports;
  };
  const kernel = load('kernel');
  const errors = load('language/errors');
  load('language/built-ins');
  load('language/promises');
  load('language/variation');
  defineSplices(load('language/splices'));
  kernel.host = load(node ? 'node/host' : 'browser/host');
  load('program/entry');
  return {
    /** Gives 1 if jobs wait for a checkpoint, plus 2 if an exception reached the loop. */
    run: (kind, argument, freeNamesAreUnknown) =>
      kind === 'main'
        ? load('program/entry').start(argument, freeNamesAreUnknown)
        : kernel.host.run(kind === 'callback' ? () => kernel.runTask(argument) : kernel.host[kind]),
    rejected: load('language/rejections').track,
    stack: errors.callStack,
  };
};
