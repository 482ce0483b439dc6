#!/usr/bin/env node
// Runs the rewrites in fixtures/ in real Node on the virtual clock: each must have exactly one order.
// Also runs `check --fix` of $LOOPLENS on fixtures/check-fix: each result must do what allowed.json lists.
// usage: check.mjs [RUNTIME [FILTER]]   (node26 by default; conformance/real.mjs says how it is found)
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { sampleNode } from '../conformance/real.mjs';
import { outputOf } from './output.mjs';

const [runtime = 'node26', filter = ''] = process.argv.slice(2);
const FIXTURES = join(import.meta.dirname, 'fixtures');
const LOOPLENS = resolve(process.env.LOOPLENS ?? 'target/debug/looplens');
const STALL_MS = 2;
const RUNS = 30;
const MOST_RUNS_TO_SEE_AN_ORDER = 600;
const REPORT = 'report.json';

/** What each rule's rewrite must achieve besides having one order. Each gives a complaint, or nothing. */
const GOALS = {
  'timer-immediate-race': printsAnOriginalOrder,
  'timer-race': printsAnOriginalOrder,
  'io-race': printsAnOriginalOrder,
  'loop-starvation': (order) => order !== 'ready\n' && 'it does not get ready',
  'exit-before-flush': () => !(existsSync(REPORT) && readFileSync(REPORT, 'utf8') === '{}') && 'the report is lost',
  'delay-overflow': (order) => !/^day 20\n(day 60|month 1\nmonth 2)\n$/.test(order) && 'the timers are out of order',
};

function printsAnOriginalOrder(order, before) {
  for (let seed = 1; seed < MOST_RUNS_TO_SEE_AN_ORDER; seed++) {
    if (sampleNode(before, runtime, STALL_MS, 1, seed).has(order)) return false;
  }
  return 'the original never printed that';
}

/** The virtual clock takes too long over months, so these go by on node:test's mock timers. */
function withMockTimers(file) {
  const code = `const { timers } = require('node:test').mock;
    timers.enable();
    require(${JSON.stringify(file)});
    for (let day = 0; day < 100; day++) timers.tick(24 * 60 * 60 * 1000);`;
  writeFileSync('months.cjs', code);
  return 'months.cjs';
}

/** How many rewrites a case has, and the complaints about them. */
function judge(rule, folder) {
  const files = readdirSync(folder).map((name) => join(folder, name));
  const before = files.find((file) => basename(file).startsWith('before.'));
  const complaints = files.length > 1 ? [] : ['there is no rewrite'];
  const orders = [];
  for (const file of files.filter((file) => file !== before)) {
    rmSync(REPORT, { force: true });
    const seen = [...sampleNode(rule === 'delay-overflow' ? withMockTimers(file) : file, runtime, STALL_MS, RUNS)];
    const complaint = seen.length > 1 ? 'it has several orders' : GOALS[rule](seen[0], before);
    if (complaint) complaints.push(`${basename(file)}: ${complaint}: ${JSON.stringify(seen)}`);
    // An unverified rewrite is of a function that nothing calls, so it prints nothing.
    if (/^run-the-.*-first\./.test(basename(file))) orders.push(seen[0]);
  }
  if (new Set(orders).size < orders.length) complaints.push('both choices give the same order');
  return { count: files.length - 1, complaints };
}

const scratch = mkdtempSync(join(tmpdir(), 'rewrites-'));
process.chdir(scratch);
let [rewrites, failures] = [0, 0];
for (const rule of Object.keys(GOALS)) {
  for (const name of readdirSync(join(FIXTURES, rule)).filter((name) => `${rule}/${name}`.includes(filter))) {
    const { count, complaints } = judge(rule, join(FIXTURES, rule, name));
    for (const complaint of complaints) console.log(`${rule}/${name}: ${complaint}`);
    rewrites += count;
    failures += complaints.length;
  }
}
cpSync(join(FIXTURES, 'check-fix'), scratch, { recursive: true });
for (const [name, allowed] of Object.entries(JSON.parse(readFileSync('allowed.json', 'utf8')))) {
  if (!`check-fix/${name}`.includes(filter)) continue;
  const { error } = spawnSync(LOOPLENS, ['check', '--fix', name]);
  if (error) throw error;
  const output = outputOf(name, runtime, readFileSync(name, 'utf8').includes('while ('));
  rewrites++;
  if (allowed.includes(output)) continue;
  console.log(`check-fix/${name}: it now gives ${JSON.stringify(output)}`);
  failures++;
}
rmSync(scratch, { recursive: true });
console.log(`${rewrites} rewrites on ${runtime}: ${failures} complaints`);
process.exitCode = rewrites > 0 && failures === 0 ? 0 : 1;
