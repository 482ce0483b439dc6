import { setImmediate, setTimeout } from 'node:timers/promises';
export async function settle(log) {
  await setTimeout(0);
  log('timeout');
  await setImmediate();
  log('immediate');
}
