const hits = new Map();
export async function record(page, audit) {
  const count = hits.get(page) ?? 0;
  await audit(page);
  hits.set(page, count + 1);
}
