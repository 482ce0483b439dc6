const poisoned = Promise.resolve();
Object.defineProperty(poisoned, 'constructor', { get() { throw new Error('poisoned'); } });
function* inner(name) { try { yield poisoned; } finally { console.log('closed', name); } }
(async function* () { yield* inner('yield*'); })().next().catch((error) => console.log(error.message));
(async () => { for await (const item of inner('for await')) item; })().catch((error) => console.log(error.message));
