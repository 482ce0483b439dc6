export async function total(ids: string[], price: (id: string) => Promise<number>): Promise<number> {
  let sum = 0;
  await Promise.all(ids.map(async (id) => { sum += await price(id); }));
  return sum;
}
