const values = new Map();
const inFlight = new Map();
export async function get(key, load) {
  if (values.has(key)) return values.get(key);
  if (!inFlight.has(key)) inFlight.set(key, load(key).finally(() => inFlight.delete(key)));
  const value = await inFlight.get(key);
  values.set(key, value);
  return value;
}
