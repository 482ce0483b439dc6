// Loads an HTML page: classic scripts as the parser meets them, then module scripts, then the loading events.
'use strict';
const native = require('native');
const kernel = require('kernel');

/** After scripts have taken this long, the parser may let the loop run. */
const PARSER_TURN_MS = 5;
/** Loading goes on within this time of there being no task. */
const RESUMES_WITHIN_MS = 50;
const SEES_LOAD = 'load onload onpageshow onreadystatechange pageshow readyState readystatechange';

/** The ways in which loading can go on. */
const atOnce = (resume) => resume();
const inTurn = (resume) => kernel.host.soon(resume);
const whenIdle = (resume) => kernel.schedule('background', 'sync', '', resume, 1, RESUMES_WITHIN_MS);

const hasAttribute = (names) => kernel.page.some(({ attributes }) => attributes?.some(([name]) => names.test(name)));

function usesDom() {
  return (
    kernel.program.globalNames.some((name) => /^(document|window|addEventListener|on)/.test(name)) ||
    native.mentioned('onload onpageshow') ||
    hasAttribute(/^on/i) ||
    kernel.host.namesElements ||
    kernel.program.listener !== null
  );
}

/** Yields wherever waiting tasks may get a turn: the ways to go on, likeliest first. */
function* steps(modules) {
  const { host } = kernel;
  const parts = [...kernel.program.units[0].parts.entries()];
  const dom = usesDom() ? (globalThis.document, require('browser/dom/document')) : undefined;
  const { fireLoadingEvent } = dom ? require('browser/user-event') : {};
  const run = (part) => {
    if (part > 0) kernel.begin('sync');
    host.runScript(modules, part);
    host.checkpoint();
  };
  const parseUntil = (part) => (dom?.parseUntilScript(part), host.checkpoint());
  const become = (state) => {
    dom.setReadyState(state);
    kernel.begin('event');
    fireLoadingEvent(dom.document, 'readystatechange');
  };

  let turnBegan = kernel.clock;
  for (const [part] of parts.filter(([, isModule]) => !isModule)) {
    parseUntil(part);
    run(part);
    if (kernel.clock - turnBegan < PARSER_TURN_MS) continue;
    yield [atOnce, inTurn, whenIdle];
    turnBegan = kernel.clock;
  }
  parseUntil(Infinity);
  if (dom) become('interactive');
  const moduleParts = parts.filter(([, isModule]) => isModule);
  if (moduleParts.length > 0 && parts.length > moduleParts.length) yield [inTurn, atOnce, whenIdle];
  for (const [part] of moduleParts) run(part);
  if (!dom) return;
  kernel.begin('event');
  fireLoadingEvent(dom.document, 'DOMContentLoaded');
  if (hasAttribute(/^on(load|pageshow)$/i) || native.mentioned(SEES_LOAD)) yield [atOnce, inTurn, whenIdle];
  become('complete');
  fireLoadingEvent(globalThis, 'load');
  fireLoadingEvent(globalThis, 'pageshow');
}

function load(modules) {
  if (kernel.program.hasOtherScripts) kernel.assume("Assumes that the page's other scripts print and schedule nothing");
  if (
    hasAttribute(/^autofocus$/i) &&
    (native.mentioned('activeElement focus focusin onfocus') || hasAttribute(/^onfocus/i))
  )
    kernel.assume('Assumes that `autofocus` focuses nothing');
  const loading = steps(modules);
  const resume = () => {
    kernel.wrote();
    const { done, value: ways } = loading.next();
    if (!done) (kernel.hasTasks() ? ways[native.fork(ways.length)] : atOnce)(resume);
  };
  resume();
}

module.exports = { load };
