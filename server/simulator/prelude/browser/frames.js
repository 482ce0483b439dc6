// `requestAnimationFrame` and `requestIdleCallback`.
'use strict';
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
  function call(number, didTimeout) {
    const { callback, site, id, timer } = waiting.get(number) ?? {};
    if (!waiting.delete(number)) return;
    kernel.cancel(timer);
    kernel.begin(queue, site, id);
    if (queue === 'idle') kernel.host.context = { priority: 'background' };
    kernel.host.guarded(() => Reflect.apply(callback, undefined, [argument(didTimeout)]));
    kernel.host.checkpoint();
  }
  function run() {
    isScheduled = false;
    for (const number of take([...waiting.keys()])) {
      call(number, false);
    }
    ensureScheduled();
  }
  const request = (callback, options = undefined) => {
    kernel.host.checkCallback(callback, api);
    const number = ++lastNumber;
    const entry = { callback, site: kernel.site(), id: kernel.addJob(queue, api) };
    const timeout = queue === 'idle' ? options?.timeout | 0 : 0;
    if (timeout > 0) entry.timer = kernel.schedule.timer('idle', '', () => call(number, true), timeout, true);
    waiting.set(number, entry);
    ensureScheduled();
    return number;
  };
  const cancel = (number) => {
    if (!waiting.has(number)) return;
    kernel.withdraw(waiting.get(number).id);
    kernel.cancel(waiting.get(number).timer);
    waiting.delete(number);
  };
  return [request, cancel];
}

const [requestAnimationFrame, cancelAnimationFrame] = callbackList(
  'requestAnimationFrame',
  'frame',
  (run) =>
    kernel.schedule.frame(
      'frame',
      '',
      () => (kernel.setTime(kernel.time() + FRAME_MS - (kernel.time() % FRAME_MS)), run()),
    ),
  (numbers) => numbers,
  () => time("the frame's time"),
);

const [requestIdleCallback, cancelIdleCallback] = callbackList(
  'requestIdleCallback',
  'idle',
  (run) => kernel.schedule.background('idle', '', run, 1, IDLE_WITHIN_MS),
  (numbers) => numbers.slice(0, 1),
  (didTimeout) => ({ didTimeout, timeRemaining: () => (didTimeout ? 0 : time('the idle time left')) }),
);

module.exports = { cancelAnimationFrame, cancelIdleCallback, requestAnimationFrame, requestIdleCallback };
