// Measures the other direction: how many of the predicted orders real Node can be made to print.
import { readFileSync } from 'node:fs';
import { sampleNode } from '../conformance/real.mjs';
import { predict } from './compare.mjs';

/** Taken in turn. Above 2 ms the clock also wakes late, which the time model allows for each sleep. */
const STALLS_MS = [2, 4, 2, 10, 3, 20];
const POOL_MS = 15;

/** For a program with several predicted orders, those that `runs` real runs did not show. */
export function unseenOrders(looplens, oracle, program, runs) {
  const written = oracle.write(program);
  const { complete, orders } = predict(looplens, written.file, oracle.runtime);
  if (!complete || orders.length < 2) return undefined;
  const unseen = new Set(orders);
  // The scheduled pool cannot hold Node 26's readFile, and the free one drops polls, which reorders messages.
  const source = readFileSync(written.file, 'utf8');
  const runsFreely = source.includes('readFile') && !source.includes('MessageChannel');
  for (let seed = 1; seed <= runs && unseen.size > 0; seed++) {
    const poolMs = runsFreely && seed % 5 < 2 ? undefined : POOL_MS;
    const [seen] = sampleNode(written.file, oracle.runtime, STALLS_MS[seed % STALLS_MS.length], 1, seed, poolMs);
    unseen.delete(seen);
  }
  return { ...written, orders, unseen: [...unseen] };
}
