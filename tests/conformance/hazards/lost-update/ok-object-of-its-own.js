class Sum {
  value = 0;
  async add(next) { this.value += await next(); }
}
export async function total(steps) {
  const sum = new Sum();
  for (const step of steps) await sum.add(step);
  return sum.value;
}
