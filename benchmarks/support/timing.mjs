// Times pieces of work in turn, so that the machine's load hits them alike.
import { spawnSync } from 'node:child_process';
import { LOOPLENS, QUICK, SCRATCH } from './setup.mjs';

const LONGEST_CASE_MS = 15_000;

/** @param {number[]} samples @param {number} share */
export const percentile = (samples, share) => samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1];
/** @param {number[]} samples */
export const median = (samples) => percentile(samples, 0.5);

/** @template T @param {() => T | Promise<T>} work @returns {Promise<{ time: number, result: T }>} */
export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { time: performance.now() - start, result };
}

/**
 * Gives each contender's samples, after a round that warms up. Slow work gets fewer rounds, but at least two.
 * @param {number} rounds @param {(() => Promise<{ time: number }>)[]} contenders
 */
export async function interleave(rounds, contenders) {
  const samples = contenders.map(() => []);
  const deadline = performance.now() + LONGEST_CASE_MS;
  for (let round = 0; round <= (QUICK ? Math.ceil(rounds / 20) : rounds); round++) {
    if (round > 2 && performance.now() > deadline) break;
    for (const [index, contender] of contenders.entries()) {
      const { time } = await contender();
      if (round > 0) samples[index].push(time);
    }
  }
  return samples;
}

/** A whole process, which must end with one of `statuses`. @param {string[]} command @param {number[]} statuses */
export async function timeProcess([program, ...args], statuses = [0]) {
  const run = await timed(() =>
    spawnSync(program, args, { cwd: SCRATCH, encoding: 'utf8', maxBuffer: 1 << 30, timeout: 60_000 }),
  );
  const { status, signal, stderr, error } = run.result;
  if (!statuses.includes(status))
    throw error ?? new Error(`${program} ended with ${signal ?? status}: ${stderr.slice(0, 200)}`);
  return run;
}

/** @param {string} path @returns {Promise<{ time: number, prediction: any }>} */
export async function timePrediction(path) {
  const { time, result } = await timeProcess([LOOPLENS, 'run', '--format', 'json', path]);
  return { time, prediction: JSON.parse(result.stdout) };
}
