// Compares a complete prediction for a whole file with real Node, which may only read the package's copy.
import { spawnSync } from 'node:child_process';
import { REQUEST_FAILED } from '../support/server.mjs';
import { NODE_VERSION } from '../support/setup.mjs';

const MAJOR = Number(/\d+/.exec(NODE_VERSION));
const PERMISSION = MAJOR > 20 ? '--permission' : '--experimental-permission';

export const RUNTIME = `node${MAJOR - (MAJOR % 2)}`;
export const VERDICTS = ['confirmed', 'contradicted', 'not runnable', 'incomplete'];

/** @param {any} order */
const stdoutOf = (order) =>
  order.steps.map(({ print }) => (print?.stream === 'stdout' ? `${print.text}\n` : '')).join('');

/**
 * @param {import('../support/document.mjs').Document} document @param {string} path @param {string} root
 * @returns {Promise<{ verdict: string, detail?: string }>}
 */
export async function surveyProgram(document, path, root) {
  const timeline = await document.request('looplens/timeline').catch((error) => {
    if (error.code !== REQUEST_FAILED) throw error;
  });
  if (!timeline?.complete) return { verdict: 'incomplete' };
  // These sources are written for a compiler, and the corpus holds no dependencies.
  if (!/\.[cm]?js$/.test(path)) return { verdict: 'not runnable' };
  const real = spawnSync('node', [PERMISSION, `--allow-fs-read=${root}`, '--no-warnings', path], {
    cwd: root,
    env: { PATH: process.env.PATH },
    encoding: 'utf8',
    timeout: 10_000,
  });
  if (timeline.orders.some((order) => order.exitCode === real.status && stdoutOf(order) === real.stdout))
    return { verdict: 'confirmed' };
  if (/Cannot find (module|package) '[^./]|ERR_ACCESS_DENIED/.test(real.stderr)) return { verdict: 'not runnable' };
  const said = /^\w*Error.*/m.exec(real.stderr)?.[0] ?? real.stdout;
  return {
    verdict: 'contradicted',
    detail: `Predicted: ${timeline.orders[0].steps.at(-1).text} Node exits with ${real.status}: ${said.replaceAll(root, '')}`,
  };
}
