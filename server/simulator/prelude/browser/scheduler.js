// `scheduler.postTask` and `scheduler.yield`.
'use strict';
const kernel = require('kernel');
const { Promise } = require('language/intrinsics');

/** A continuation runs just ahead of the tasks of its priority. */
const PRIORITIES = { __proto__: null, 'user-blocking': 1, 'user-visible': 3, background: 5 };
let hasOtherPriorities = false;

/** Queues `work`, unless `signal` aborts first. */
function post(api, context, delay, work) {
  const site = kernel.site();
  const { priority, signal, isContinuation } = context;
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return reject(signal.reason);
    const run = () => {
      kernel.host.context = { priority, signal };
      let settle;
      try {
        settle = resolve.bind(undefined, work());
      } catch (error) {
        settle = () => reject(error);
      }
      // The stack is empty when the callback returns, so its microtasks run before the promise settles.
      kernel.host.checkpoint();
      settle();
    };
    kernel.at(site);
    const enqueue = () =>
      (id = kernel.schedule.post('task', api, run, PRIORITIES[priority] - (isContinuation ? 1 : 0)));
    let id;
    if (delay > 0) id = kernel.schedule.timer('task', api, priority === 'user-visible' ? run : enqueue, delay, true);
    else enqueue();
    if (signal) require('web/abort').whenAborted(signal, () => (kernel.cancel(id), reject(signal.reason)));
  });
}

const scheduler = {
  postTask(callback, { priority = 'user-visible', signal = undefined, delay = 0 } = {}) {
    if (kernel.isUnknown(signal) || !PRIORITIES[priority])
      kernel.stopAtUnknown("The prediction stops here: this task's priority is unknown");
    hasOtherPriorities ||= priority !== 'user-visible';
    return post('scheduler.postTask', { priority, signal }, Math.trunc(delay), callback);
  },
  yield() {
    if (!kernel.host.context.priority && hasOtherPriorities)
      kernel.assume('Assumes that this yield does not inherit the priority of a task from before an await');
    const { priority = 'user-visible', signal } = kernel.host.context;
    return post('scheduler.yield', { priority, signal, isContinuation: true }, 0, () => {});
  },
};

module.exports = { scheduler: kernel.opaque(require('web/signing').sign(scheduler, 'scheduler'), 'scheduler') };
