const signal = AbortSignal.timeout(50);
for (const [target, type] of [
  [window, 'unhandledrejection'],
  [signal, 'abort'],
]) {
  target.addEventListener(type, () => queueMicrotask(() => console.log(type, 'microtask')));
  target.addEventListener(type, () => console.log(type, 'second'));
}
Promise.reject(1);
