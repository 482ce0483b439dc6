export async function page(id) {
  const user = fetch(`/users/${id}`);
  const posts = fetch(`/posts/${id}`);
  posts.catch(() => {});
  try { return [await user, await posts]; } catch { return []; }
}
