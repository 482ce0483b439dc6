// `requestAnimationFrame` and `requestIdleCallback`.
'use strict';
const native = require('native');
const kernel = require('kernel');

const FRAME_MS = 16;
/** An idle period starts within this time of there being no task. */
const IDLE_WITHIN_MS = 50;

const time = (label) => kernel.unknown(label, { isData: true });

/** Callbacks that wait for one task, which `schedule` queues. `take` picks those that it runs. */
function callbackList(api, queue, schedule, take, argument) {
  const waiting = new Map();
  let [lastNumber, isScheduled] = [0, false];
  const ensureScheduled = () => {
    if (isScheduled || waiting.size === 0) return;
    isScheduled = true;
    schedule(run);
  };
  function run() {
    isScheduled = false;
    kernel.wrote();
    for (const number of take([...waiting.keys()])) {
      const entry = waiting.get(number);
      if (!waiting.delete(number)) continue;
      native.begin(queue, entry.site, entry.id, kernel.clock);
      kernel.host.guarded(() => entry.callback(argument()));
      kernel.host.checkpoint();
    }
    ensureScheduled();
  }
  const request = (callback) => {
    kernel.host.checkCallback(callback, api);
    kernel.wrote();
    waiting.set(++lastNumber, { callback, site: native.site(), id: native.schedule('job', queue, api) });
    ensureScheduled();
    return lastNumber;
  };
  const cancel = (number) => {
    kernel.wrote();
    if (waiting.has(number)) native.cancel(waiting.get(number).id);
    waiting.delete(number);
  };
  return [request, cancel];
}

const [requestAnimationFrame, cancelAnimationFrame] = callbackList(
  'requestAnimationFrame',
  'frame',
  (run) => kernel.schedule('frame', 'frame', '', () => ((kernel.clock += FRAME_MS - (kernel.clock % FRAME_MS)), run())),
  (numbers) => numbers,
  () => time("the frame's time"),
);

const [requestIdleCallback, cancelIdleCallback] = callbackList(
  'requestIdleCallback',
  'idle',
  (run) => kernel.schedule('background', 'idle', '', run, 1, IDLE_WITHIN_MS),
  (numbers) => numbers.slice(0, 1),
  () => ({ didTimeout: false, timeRemaining: () => time('the idle time left') }),
);

module.exports = { cancelAnimationFrame, cancelIdleCallback, requestAnimationFrame, requestIdleCallback };
