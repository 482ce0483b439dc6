const after = (ms) => new Promise((done) => setTimeout(done, ms));
export async function atLeastASecond(url) {
  try { const minimum = after(1000); const reply = await fetch(url); await minimum; return reply; } catch { return null; }
}
