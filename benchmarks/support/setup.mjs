// What both commands start from: their options, the corpus and a scratch folder.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';

export const BENCHMARKS = join(import.meta.dirname, '..');
export const CORPUS = join(BENCHMARKS, '../.cache/corpus');

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    looplens: { type: 'string', default: join(BENCHMARKS, '../target/release/looplens') },
    quick: { type: 'boolean', default: false },
  },
});
export const LOOPLENS = resolve(values.looplens);
export const QUICK = values.quick;
export const FILTERS = positionals;

if (!existsSync(LOOPLENS)) {
  console.error(`${LOOPLENS} is missing: run \`cargo build --release\`, or pass --looplens BINARY.`);
  process.exit(2);
}
if (!existsSync(join(BENCHMARKS, 'node_modules')))
  execFileSync('npm', ['ci'], { cwd: BENCHMARKS, stdio: ['ignore', 2, 2] });
if (!existsSync(CORPUS)) execFileSync('node', [join(BENCHMARKS, 'corpus.mjs')], { stdio: ['ignore', 2, 2] });

export const SCRATCH = realpathSync(mkdtempSync(join(tmpdir(), 'looplens-benchmarks-')));
process.on('exit', () => rmSync(SCRATCH, { recursive: true, force: true }));

/** @param {string} program */
const versionOf = (program) => execFileSync(program, ['--version'], { encoding: 'utf8' }).trim();
export const NODE_VERSION = versionOf('node');

export const describeMachine = () =>
  `${versionOf(LOOPLENS)}, Node ${NODE_VERSION}, ${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)} at the start.`;

/** @param {string} folder @param {RegExp} pattern */
export const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && pattern.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
