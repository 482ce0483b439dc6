import { migrate } from 'some-database';
let ready = false;
export async function ensureReady() {
  if (ready) return;
  await migrate();
  ready = true;
}
