const users = new Map<string, unknown>();
export async function user(id: string): Promise<unknown> {
  let found = users.get(id);
  if (found === undefined) {
    found = await fetch(`/users/${id}`);
    users.set(id, found);
  }
  return found;
}
