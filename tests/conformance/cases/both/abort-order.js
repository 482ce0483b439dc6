const control = new AbortController();
const { signal } = control;
const any = AbortSignal.any([new AbortController().signal, signal]);
const nested = AbortSignal.any([any]);
const target = new EventTarget();
nested.onabort = () => console.log('nested', nested.reason === signal.reason);
any.onabort = () => console.log('any');
signal.onabort = () => console.log('replaced');
signal.addEventListener('abort', (event) => {
  console.log('listener', event.isTrusted, any.aborted, nested.aborted);
  target.dispatchEvent(new Event('go'));
  queueMicrotask(() => console.log('microtask'));
});
target.addEventListener('go', () => console.log('not yet removed'), { signal });
signal.onabort = null;
signal.onabort = () => console.log('handler');
control.abort();
control.abort('ignored');
console.log(signal.reason.name, signal.reason.message, signal.reason.code, signal.reason instanceof DOMException);
try { AbortSignal.any([signal, AbortSignal.abort(1)]).throwIfAborted(); } catch (error) { console.log(error === signal.reason); }
console.log(AbortSignal.abort(null).reason, String(signal));
