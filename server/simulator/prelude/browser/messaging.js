// The browser's `MessageChannel` and `window.postMessage`. Each message is an ordinary task.
'use strict';
const kernel = require('kernel');
const { dispatchFromLoop } = require('browser/user-event');
const { EventTarget, MessageEvent, defineHandlers, listenersChanged } = require('web/events');

const states = new WeakMap();

function clone(value, transfer, owner) {
  const site = kernel.site();
  const list = transfer?.transfer ?? transfer;
  if (list?.some?.((item) => states.has(item)))
    kernel.stop('The prediction stops here: transferring a port is not simulated');
  const copy = require('web/structured-clone').cloneWithTransfer(
    value,
    Array.isArray(list) ? list : [],
    `Failed to execute 'postMessage' on '${owner}': `,
  );
  return kernel.at(site, copy);
}

function queueDelivery(state) {
  const { site } = state.inbox[state.queued++];
  kernel.within(site, () => kernel.host.queueTask('postMessage', () => deliver(state), 'message'));
}

/** Chromium queues one task when a message reaches an idle port, and tasks for the rest once that one has run. */
function flush(state) {
  if (state.isStarted && state.queued === 0 && state.inbox.length > 0 && !state.isReceiving) queueDelivery(state);
}

function deliver(state) {
  state.queued--;
  const { data } = state.inbox.shift();
  if (state.isClosed) return;
  state.isReceiving = true;
  dispatchFromLoop(state.port, new MessageEvent('message', { data }), 'message');
  state.isReceiving = false;
  while (state.queued < state.inbox.length) queueDelivery(state);
}

class MessagePort extends EventTarget {
  postMessage(value, transfer = undefined) {
    const { peer, isClosed } = states.get(this);
    const data = clone(value, transfer, 'MessagePort');
    if (isClosed) return;
    peer.inbox.push({ data, site: kernel.site() });
    flush(peer);
  }

  start() {
    states.get(this).isStarted = true;
    flush(states.get(this));
  }

  close() {
    states.get(this).isClosed = true;
  }

  /** Only the handler property starts a port by itself. */
  [listenersChanged](type) {
    if (type === 'message' && this.onmessage) this.start();
  }
}
kernel.opaque(MessagePort.prototype, 'MessagePort');
defineHandlers(MessagePort.prototype, 'message messageerror');

class MessageChannel {
  constructor() {
    const [first, second] = [new MessagePort(), new MessagePort()].map((port) =>
      states.set(port, { port, inbox: [], queued: 0 }).get(port),
    );
    [first.peer, second.peer] = [second, first];
    [this.port1, this.port2] = [first.port, second.port];
  }
}

function postMessage(value, target = '/', transfer = undefined) {
  const origin = typeof target === 'object' ? (target.targetOrigin ?? '/') : target;
  const data = clone(value, typeof target === 'object' ? target : transfer, 'Window');
  if (origin !== '*' && origin !== '/') kernel.assume("Assumes that the target origin is the page's own");
  require('browser/globals').wake();
  const receive = () => {
    const event = new MessageEvent('message', { data });
    kernel.define(event, 'source', globalThis);
    kernel.lazy(event, 'origin', () => kernel.unknown("the page's origin", { isData: true }));
    dispatchFromLoop(globalThis, event, 'message');
  };
  kernel.host.queueTask('postMessage', receive, 'message');
}

require('web/signing').sign(MessagePort.prototype, 'MessagePort.prototype');

module.exports = { MessageChannel, MessagePort, postMessage };
