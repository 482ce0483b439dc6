export async function bodies(urls) {
  const requests = urls.map((url) => fetch(url));
  const replies = [];
  for (const request of requests) {
    try { replies.push(await request); } catch { replies.push(null); }
  }
  return replies;
}
