// Holds a prediction against a real runtime, and shrinks a program on which it fails.
import { spawnSync } from 'node:child_process';
import { outcome } from '../conformance/real.mjs';
import { render, smallerTrees } from './tree.mjs';

/** A smaller program may need other clock seeds to show the same fault. */
const SHRINKING_EFFORT = 4;
const AsyncFunction = (async () => {}).constructor;

/** `{ complete, caveats, orders }`, or `{ failure }` when looplens gave no prediction. */
export function predict(looplens, file, runtime) {
  const options = { encoding: 'utf8', timeout: 60_000, maxBuffer: 1 << 28 };
  const run = spawnSync(looplens, ['run', file, '--runtime', runtime, '--format', 'json'], options);
  if (run.error && run.error.code !== 'ETIMEDOUT') throw run.error;
  if (run.status !== 0) return { failure: `looplens ended with ${run.signal ?? run.status}: ${run.stderr.trim()}` };
  const { complete, caveats, orders } = JSON.parse(run.stdout);
  return {
    complete,
    caveats: caveats.map((caveat) => caveat.message),
    orders: [...new Set(orders.map((order) => outcome(order.stdout, order.exit_code)))],
  };
}

/** The prediction, with a `verdict` of "exact", "declined", "missed" or "failed". */
export async function compare(looplens, oracle, program, effort) {
  const written = oracle.write(program);
  const prediction = predict(looplens, written.file, oracle.runtime);
  const result = { ...written, ...prediction };
  if (prediction.failure) return { ...result, verdict: 'failed' };
  if (!prediction.complete) return { ...result, verdict: 'declined' };
  const isUnpredicted = (seen) => !prediction.orders.includes(seen);
  let unpredicted = (await oracle.observe(written)).filter(isUnpredicted);
  if (effort && unpredicted.length === 0) unpredicted = (await oracle.observe(written, effort)).filter(isUnpredicted);
  const missed = await oracle.confirm(written, unpredicted);
  return {
    ...result,
    missed,
    isUnrepeated: missed.length < unpredicted.length,
    verdict: missed.length ? 'missed' : 'exact',
  };
}

/** A cut can strand an `await`, a `yield`, a `return` or the use of a local name. */
function isWellFormed({ tree, isModule }) {
  const body = render(tree);
  const locals = body.match(/\b(awaited|rejected|iterator|ticks)\d+\b/g) ?? [];
  if (locals.some((name) => !body.includes(`${name} = `)) || /^return\b/m.test(body)) return false;
  try {
    (isModule ? AsyncFunction : Function)(`'use strict';${body.replaceAll('import.meta', 'meta')}`);
  } catch {
    return false;
  }
  return true;
}

/** The result for a program with the same verdict as `result` that no single cut makes smaller. */
export async function shrink(looplens, oracle, program, result) {
  // A fault that shows in a program with one real outcome needs no search among seeds.
  const isRacy =
    result.verdict === 'missed' && (await oracle.observe(oracle.write(program), SHRINKING_EFFORT)).length > 1;
  const tried = new Set();
  search: for (;;) {
    for (const tree of smallerTrees(program.tree)) {
      const smaller = { ...program, tree };
      const text = render(tree);
      if (tried.has(text) || !isWellFormed(smaller)) continue;
      tried.add(text);
      const next = await compare(looplens, oracle, smaller, isRacy ? SHRINKING_EFFORT : undefined);
      if (next.verdict !== result.verdict) continue;
      [program, result] = [smaller, next];
      continue search;
    }
    return result;
  }
}
