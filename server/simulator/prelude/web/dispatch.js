// Carries an event to its listeners, by Node's rules or by the browser's.
'use strict';
const kernel = require('kernel');
const { PHASES, eventStates } = require('web/event');
const { firstListener, listenersOf, removeListener } = require('web/listeners');

/**
 * A target in a tree has a method of this name. Given the event, it returns `{ path, finish }`: the targets to pass
 * through, innermost first, and optionally a generator function that performs the default action afterwards.
 */
const planDispatch = Symbol('planDispatch');
let eventInHand;

/** Runs one listener and reports what it throws. @returns {boolean} Whether it returned. */
function call(listener, target, event) {
  const state = eventStates.get(event);
  const { callback, site } = listener;
  const outerEvent = eventInHand;
  if (listener.once) removeListener(target, listener);
  state.isInPassiveListener = listener.passive && kernel.node !== 20;
  eventInHand = event;
  try {
    let result;
    if (typeof callback === 'function') result = kernel.invoke(site, callback, target, [event]);
    else if (callback.handleEvent) result = kernel.invoke(site, callback.handleEvent, callback, [event]);
    // Node treats an async listener's rejection as an uncaught exception.
    const then = kernel.node && !kernel.isUnknown(result) && result?.then;
    if (typeof then === 'function') then.call(result, undefined, (error) => kernel.host.reportError(error));
    return true;
  } catch (error) {
    kernel.host.reportError(error);
    return false;
  } finally {
    state.isInPassiveListener = false;
    eventInHand = outerEvent;
  }
}

function leave(state) {
  state.phase = PHASES.NONE;
  state.currentTarget = null;
  state.path = [];
}

/** Node walks the live list, looking one link ahead, so a listener added meanwhile runs unless the last one added it. */
function* nodeSteps(target, event, state) {
  Object.assign(state, { phase: PHASES.AT_TARGET, currentTarget: target, path: [target] });
  for (let listener = firstListener(target, state.type), next; listener; listener = next) {
    next = listener.next;
    if (listener.isRemoved || (state.isStoppedAtOnce && !listener.isUnstoppable)) continue;
    // Only the first listener sees `currentTarget` and `eventPhase`.
    if (call(listener, target, event)) leave(state);
    yield;
  }
  leave(state);
}

/** Runs the listeners that `target` has now and whose capture flag is `capture`; all of them if that is undefined. */
function* visit(target, event, state, capture) {
  if (state.isStopped && capture !== undefined) return;
  state.currentTarget = target;
  if (target === state.path[0]) state.phase = PHASES.AT_TARGET;
  else state.phase = capture ? PHASES.CAPTURING_PHASE : PHASES.BUBBLING_PHASE;
  for (const listener of listenersOf(target, state.type)) {
    if (state.isStoppedAtOnce) return;
    if (listener.isRemoved || (capture !== undefined && capture !== Boolean(listener.capture))) continue;
    call(listener, target, event);
    yield;
  }
}

function* browserSteps(target, event, state) {
  const plan = target[planDispatch]?.(event);
  state.path = plan?.path ?? [target];
  if (plan) {
    for (const stop of plan.path.toReversed()) yield* visit(stop, event, state, true);
    for (const stop of state.bubbles ? plan.path : [target]) yield* visit(stop, event, state, false);
    state.isStopped = state.isStoppedAtOnce = false;
  } else {
    // Outside a tree, Chromium neither puts capturing listeners first nor clears the stop flags.
    yield* visit(target, event, state, undefined);
  }
  leave(state);
  if (plan?.finish) yield* plan.finish();
}

/** Yields after each listener, where a real user event has a microtask checkpoint. Returns false if cancelled. */
function* dispatchInSteps(target, event, isTrusted = true, shownTarget = target) {
  const state = eventStates.get(event);
  state.target = shownTarget;
  state.isTrusted = isTrusted;
  yield* (kernel.node ? nodeSteps : browserSteps)(target, event, state);
  return !state.defaultPrevented;
}

/** Runs a generator to its end with nothing in between, and gives its result. */
function runSteps(steps) {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** @returns {boolean} False if a listener cancelled the event. */
const dispatch = (target, event, isTrusted = true) => runSteps(dispatchInSteps(target, event, isTrusted));

/** `window.event` stays set through the microtasks of a listener. */
function duringEvent(event, work) {
  const outerEvent = eventInHand;
  eventInHand = event;
  work();
  eventInHand = outerEvent;
}

module.exports = { dispatch, dispatchInSteps, duringEvent, planDispatch, runSteps, currentEvent: () => eventInHand };
