#!/usr/bin/env node
// Runs `check --fix` on generated programs, and then the original, the result and the right program in real Node.
// usage: fuzz.mjs [--looplens PATH] [--runtime node26] [--first-seed 1] [--count 85] [--keep]
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { generate } from './generate.mjs';
import { outputOf } from './output.mjs';

/** @typedef {import('./generate.mjs').Sample} Sample */
/** @typedef {Map<string, string>} Outcome What was printed under each label, and how the run ended. */

const { values: options } = parseArgs({
  options: {
    looplens: { type: 'string', default: process.env.LOOPLENS ?? 'target/debug/looplens' },
    runtime: { type: 'string', default: 'node26' },
    'first-seed': { type: 'string', default: '1' },
    count: { type: 'string', default: '85' },
    keep: { type: 'boolean', default: false },
  },
});
const looplens = resolve(options.looplens);
const scratch = mkdtempSync(join(tmpdir(), 'fixes-'));

/** Makes a day last 10 ms, with Node's own treatment of a delay that is too long. */
const FAST_CLOCK = `for (const name of ['setTimeout', 'setInterval']) {
  const real = globalThis[name];
  globalThis[name] = (callback, ms, ...rest) => real(callback, ms >= 1e6 && ms < 2 ** 31 ? ms / 864e4 : ms, ...rest);
}`;
/** An error that only a broken rewrite can cause is printed, so that it counts even where no other is expected. */
const WATCH = `process.on('uncaughtExceptionMonitor', (error) => console.log('crash', error?.name, error?.message));`;

/** @param {string} version @param {number} seed @param {Sample} sample @param {string} text */
function write(version, seed, sample, text) {
  const folder = join(scratch, version, String(seed));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, sample.name), text);
}

/** @param {string} version @param {number} seed @param {Sample} sample @returns {Outcome} */
function run(version, seed, sample) {
  process.chdir(join(scratch, version, String(seed)));
  writeFileSync('main.mjs', sample.main);
  writeFileSync('start.cjs', `${WATCH}\n${sample.scene.takesMonths ? FAST_CLOCK : ''}\nimport('./main.mjs');`);
  /** @type {Outcome} */
  const outcome = new Map(existsSync('deployed.txt') ? [['deployed', 'yes']] : []);
  for (const line of outputOf('start.cjs', options.runtime, Boolean(sample.scene.spins)).split('\n').filter(Boolean)) {
    const label = line.split(' ')[0];
    outcome.set(label, `${outcome.get(label) ?? ''}${line};`);
  }
  return outcome;
}

/** The labels under which `outcome` agrees with none of `allowed`. @param {Outcome} outcome @param {Outcome[]} allowed */
function departures(outcome, allowed) {
  const labels = new Set([outcome, ...allowed].flatMap((it) => [...it.keys()]));
  const odd = [...labels].filter((label) => allowed.every((it) => it.get(label) !== outcome.get(label)));
  return odd.map(
    (label) => `${outcome.get(label) ?? `no ${label}`} instead of ${allowed.map((it) => it.get(label)).join(' or ')}`,
  );
}

/** @param {number} seed @param {Sample} sample */
function judge(seed, sample) {
  const [safe, unsafe] = ['safe', 'unsafe'].map((it) =>
    readFileSync(join(scratch, it, String(seed), sample.name), 'utf8'),
  );
  const [isFixed, complaints] = [safe !== sample.buggy, /** @type {string[]} */ ([])];
  if (isFixed) {
    const original = sample.scene.spins || sample.scene.isClear ? [] : [run('buggy', seed, sample)];
    complaints.push(...departures(run('safe', seed, sample), [...original, run('right', seed, sample)]));
  } else if (sample.scene.isClear) {
    complaints.push('a clear case was not mended');
  }
  // An unsafe rewrite may change the outcome, but must be valid code whose names exist.
  if (unsafe !== safe) {
    const crash = run('unsafe', seed, sample).get('crash') ?? '';
    const isNew = () => sample.scene.spins || crash !== run('buggy', seed, sample).get('crash');
    if (/(Syntax|Reference|Type)Error/.test(crash) && isNew()) complaints.push(`with --unsafe-fixes: ${crash}`);
  }
  return { isFixed, hasUnsafeFix: unsafe !== safe, complaints };
}

const seeds = Array.from({ length: Number(options.count) }, (_, index) => Number(options['first-seed']) + index);
const samples = new Map(seeds.map((seed) => [seed, generate(seed)]));
for (const [seed, sample] of samples) {
  for (const version of ['buggy', 'safe', 'unsafe']) write(version, seed, sample, sample.buggy);
  write('right', seed, sample, sample.right);
}
for (const [version, ...flags] of [['safe'], ['unsafe', '--unsafe-fixes']]) {
  const { status, stderr, error } = spawnSync(looplens, ['check', '--fix', ...flags, version], {
    cwd: scratch,
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status === null || status > 1 || stderr.includes('skipped')) throw error ?? new Error(stderr);
}

/** @type {Record<string, Record<string, number>>} */
const tally = {};
let failures = 0;
for (const [seed, sample] of samples) {
  const { isFixed, hasUnsafeFix, complaints } = judge(seed, sample);
  for (const complaint of complaints) console.log(`seed ${seed} (${sample.kind}): ${complaint}`);
  const row = (tally[sample.kind] ??= { programs: 0, fixed: 0, 'unsafe fix': 0, faulty: 0 });
  row.programs++;
  row.fixed += Number(isFixed);
  row['unsafe fix'] += Number(hasUnsafeFix);
  row.faulty += Number(complaints.length > 0);
  failures += complaints.length;
}
console.table(tally);
process.chdir(tmpdir());
if (options.keep) console.log(`The programs are in ${scratch}`);
else rmSync(scratch, { recursive: true });
process.exitCode = failures === 0 ? 0 : 1;
