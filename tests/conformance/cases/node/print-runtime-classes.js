console.log(Event, EventTarget, CustomEvent, MessageEvent);
console.log(AbortController, AbortSignal, TextEncoder, TextDecoder, MessageChannel, WeakRef);
console.log(require('assert').AssertionError, DOMException, Function, (async () => {}).constructor);
console.log(class Tick extends Event {});
