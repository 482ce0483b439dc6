const signal = AbortSignal.timeout(30);
signal.onabort = () => console.log(signal.reason.name, signal.reason.message);
setTimeout(() => console.log('later', signal.aborted), 90);
for (const make of [() => AbortSignal.timeout(-1), () => AbortSignal.timeout('soon'), () => new AbortSignal()]) {
  try { make(); } catch (error) { console.log(error.name, error.message); }
}
