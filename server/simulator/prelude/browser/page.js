// Loads an HTML page: classic scripts as the parser meets them, then module scripts, then the loading events.
'use strict';
const kernel = require('kernel');

function load(modules) {
  const { host } = kernel;
  const { parts } = kernel.program.units[0];
  const usesDom =
    kernel.program.globalNames.some((name) => /^(document|window|addEventListener|on)/.test(name)) ||
    host.namesElements ||
    kernel.program.listener !== null;
  const dom = usesDom ? (globalThis.document, require('browser/dom/document')) : undefined;
  const run = (part) => {
    if (part > 0) kernel.begin('sync');
    host.runScript(modules, part);
    host.checkpoint();
  };
  if (kernel.program.hasOtherScripts) kernel.assume("Assumes that the page's other scripts print and schedule nothing");
  parts.forEach((isModule, part) => {
    if (isModule) return;
    dom?.parseUntilScript(part);
    run(part);
  });
  dom?.parseUntilScript(Infinity);
  dom?.setReadyState('interactive');
  parts.forEach((isModule, part) => isModule && run(part));
  if (!dom) return;
  const { fireLoadingEvent } = require('browser/user-event');
  kernel.begin('event');
  fireLoadingEvent(dom.document, 'DOMContentLoaded');
  const finish = () => (dom.setReadyState('complete'), fireLoadingEvent(globalThis, 'load'));
  kernel.schedule('background', 'event', 'load', finish, 1, 50);
}

module.exports = { load };
