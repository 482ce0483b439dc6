// Programs that could wedge looplens, and a server with nothing to do.
import { setTimeout as sleep } from 'node:timers/promises';
import { Document } from '../support/document.mjs';
import { hints, looplens, withServers } from '../support/editors.mjs';
import { PUZZLE, repeat, writeInput } from '../support/inputs.mjs';
import { LOOPLENS } from '../support/setup.mjs';
import { ms, verdict } from '../support/table.mjs';
import { timeProcess, timed } from '../support/timing.mjs';
import { usage } from '../support/usage.mjs';

const SECOND = 1000;
const AT_ONCE = 100;

const RUNAWAYS = {
  'endless loop': 'for (;;) {}',
  'loop that swallows the interrupt': 'for (;;) { try { for (;;) {} } catch {} finally { continue; } }',
  'endless interval': "setInterval(() => console.log('tick'), 1000);",
  'endless microtasks': '(function again() { queueMicrotask(again); })();',
  'sparse sort': 'const a = [2, 1]; a.length = 2 ** 32 - 1; a.sort();',
  'sparse join': "console.log(new Array(2 ** 32 - 1).join('').length);",
  'regex blow-up': "console.log(/^(a+)+$/.test('a'.repeat(60) + 'b'));",
  'memory bomb of arrays': 'const kept = []; for (;;) kept.push(new Array(1e6).fill(0));',
  'memory bomb of buffers': 'const kept = []; for (;;) kept.push(new Uint8Array(1e8).fill(1));',
  'a million prints': 'for (let i = 0; i < 1e6; i++) console.log(i);',
  '100,000 nested brackets': `console.log(${'['.repeat(1e5)}${']'.repeat(1e5)});`,
};
const BUNDLE = 'var a=function(b){return b+1};'.repeat(175_000);
const READS = `const { readFile } = require('node:fs/promises');
Promise.all([\n${repeat(20, () => 'readFile(__filename),')}]).then((files) => console.log(files.length));`;

/** Times `run`, and the hints of a newly opened file. @param {string} name @param {string} text */
async function answer(name, text) {
  const { path, root } = writeInput(name, text);
  const run = await timeProcess([LOOPLENS, 'run', '--format', 'json', path], [0, 2]);
  const editor = await withServers([looplens], root, (server) =>
    timed(() => {
      const document = new Document(server, path);
      return document.request('textDocument/inlayHint', { range: document.range });
    }),
  );
  const prediction = run.result.status === 0 ? JSON.parse(run.result.stdout) : null;
  const said = prediction ? prediction.caveats.at(-1)?.message : run.result.stderr.replaceAll(path, 'FILE');
  return { cells: [name, ms(run.time), ms(editor.time)], slowest: Math.max(run.time, editor.time), prediction, said };
}

/** @param {string} name @param {string} code @param {number} limit */
async function runaway(name, code, limit) {
  const { cells, slowest, said } = await answer(name, `setTimeout(() => console.log('later'));\n${code}\n`);
  return [
    [
      ...cells,
      said?.slice(0, 120) ?? 'no caveat',
      `a caveat or refusal in ${ms(limit)}`,
      verdict(Boolean(said) && slowest <= limit),
    ],
  ];
}

async function reads() {
  const { cells, slowest, prediction, said } = await answer('20 reads joined by Promise.all', READS);
  const isOne = prediction?.complete && prediction.orders.length === 1;
  return [
    [
      ...cells,
      said ?? `${prediction.orders.length} complete`,
      `one complete order in ${ms(AT_ONCE)}`,
      verdict(isOne && slowest <= AT_ONCE),
    ],
  ];
}

const idle = () =>
  withServers([looplens], PUZZLE.root, async (server) => {
    await hints(new Document(server, PUZZLE.path));
    await sleep(SECOND);
    const before = usage(server).cpuMs;
    await sleep(3 * SECOND);
    const used = usage(server).cpuMs - before;
    return [['idle for 3 s', '', '', `${ms(used)} of CPU`, 'no CPU', verdict(used === 0)]];
  });

export const title = 'Limits';
export const columns = ['Work', 'looplens run', 'Hints', 'Answer', 'Target', 'Result'];
export const cases = {
  reads,
  idle,
  ...Object.fromEntries(Object.entries(RUNAWAYS).map(([name, code]) => [name, () => runaway(name, code, SECOND)])),
  bundle: () => runaway('5 MB minified bundle', BUNDLE, AT_ONCE),
};
