import { connect, mutex } from 'some-database';
let connection;
export async function client() {
  if (connection) return connection;
  const release = await mutex.acquire();
  try { connection = await connect(); } finally { release(); }
  return connection;
}
