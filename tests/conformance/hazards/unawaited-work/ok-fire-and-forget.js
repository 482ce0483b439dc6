export function notify(users, send) {
  users.forEach(async (user) => { try { await send(user); } catch (error) { console.error(error); } });
  return users.length;
}
