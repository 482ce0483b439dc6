const later = [];
for (let i = 0; i < 3; i++) { later.push(() => `continue ${i}`); if (i < 5) continue; }
outer: for (let i = 0; i < 2; i++) for (let j = 0; j < 3; j++) { if (j) continue outer; later.push(() => `label ${i} ${j}`); }
for (let i = 0; i < 2; i++) { try { switch (i) { default: continue; } } finally { later.push(() => `finally ${i}`); } }
for (const x of [1, 2]) try { const y = x, f = () => `throw ${y}`; later.push(f); const z = null.size; } catch {}
for (const x of [1, 2]) try { for (const y of [x]) { later.push(() => `inner ${y}`); throw 0; } } catch {}
(async () => {
  for (const x of [1, 2]) try { let y = x; later.push(() => `await ${y}`); await Promise.reject(); } catch {}
  for (const text of later) console.log(text());
})();
