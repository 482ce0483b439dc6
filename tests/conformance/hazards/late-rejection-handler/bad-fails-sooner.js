const after = (ms) => new Promise((done) => setTimeout(done, ms));
async function slow() { await after(50); }
async function broken() { await after(5); throw new Error('no'); }
(async () => {
  const first = slow();
  const second = broken();
  try { await first; await second; } catch { console.log('handled'); }
})();
