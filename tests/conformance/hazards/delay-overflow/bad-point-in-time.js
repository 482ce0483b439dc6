export const expire = (session) => setTimeout(() => session.end(), Date.now() + 60_000);
