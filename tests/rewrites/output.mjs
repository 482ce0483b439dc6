import { spawnSync } from 'node:child_process';
import { nodeBinary, outcome, sampleNode } from '../conformance/real.mjs';

/**
 * What real Node prints in one run, and how the run ends. It is on the virtual clock, unless it polls with immediates,
 * during which that clock stands still.
 * @param {string} file
 * @param {string} runtime
 * @param {boolean} polls
 */
export function outputOf(file, runtime, polls) {
  try {
    if (!polls) return [...sampleNode(file, runtime, 0, 1)][0];
    const { stdout, status, error } = spawnSync(nodeBinary(runtime), [file], { encoding: 'utf8', timeout: 10_000 });
    if (error) throw error;
    return outcome(stdout, status);
  } catch (error) {
    if (error.code === 'ETIMEDOUT') return '[exit never]';
    throw error;
  }
}
