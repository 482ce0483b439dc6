// `XMLHttpRequest`: I/O whose reply, and whose time, are unknown.
'use strict';
const kernel = require('kernel');
const { dispatchFromLoop } = require('browser/user-event');
const { Event, EventTarget, defineHandlers, dispatch } = require('web/events');

const STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };

class XMLHttpRequest extends EventTarget {
  #url;
  #isAsync = true;
  #task;
  readyState = STATES.UNSENT;
  status = 0;

  open(_method, url, isAsync = true) {
    [this.#url, this.#isAsync, this.readyState] = [url, isAsync, STATES.OPENED];
    dispatch(this, new Event('readystatechange'));
  }

  send() {
    kernel.assume('Assumes that this request succeeds, some time later');
    kernel.unknownCall(`XMLHttpRequest(${require('unknown/preview').preview(this.#url)})`);
    if (this.#isAsync)
      this.#task = kernel.background('XMLHttpRequest', () => this.#reply(dispatchFromLoop, STATES.HEADERS_RECEIVED));
    else this.#reply(dispatch, STATES.DONE);
  }

  #reply(fire, firstState) {
    this.status = 200;
    for (const name of ['response', 'responseText', 'statusText'])
      this[name] = kernel.unknown(`the ${name}`, { isData: true });
    const announce = (type) =>
      fire === dispatch ? dispatch(this, new Event(type)) : fire(this, new Event(type), 'io');
    for (this.readyState = firstState; this.readyState < STATES.DONE; this.readyState++) announce('readystatechange');
    ['readystatechange', 'load', 'loadend'].forEach(announce);
  }

  abort() {
    kernel.cancel(this.#task);
    for (const type of ['abort', 'loadend']) dispatch(this, new Event(type));
  }

  setRequestHeader() {}
}
Object.assign(XMLHttpRequest, STATES);
Object.assign(XMLHttpRequest.prototype, STATES);
defineHandlers(XMLHttpRequest.prototype, 'abort error load loadend loadstart progress readystatechange timeout');
kernel.unmodelled(
  XMLHttpRequest.prototype,
  'request',
  'getAllResponseHeaders getResponseHeader overrideMimeType responseURL responseXML upload',
);
kernel.opaque(XMLHttpRequest.prototype, 'XMLHttpRequest');

require('web/signing').sign(XMLHttpRequest.prototype, 'XMLHttpRequest.prototype');

module.exports = { XMLHttpRequest };
