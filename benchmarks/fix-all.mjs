#!/usr/bin/env node
// Times `check` and `check --fix` on one file with many findings. Usage: fix-all.mjs LOOPLENS [SHAPE [COUNT...]]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const [looplens, filter = '', ...counts] = process.argv.slice(2);

/** @type {Record<string, { each: (n: number) => string, before?: string, after?: string, name?: string }>} */
const SHAPES = {
  'long timers': { each: (n) => `setTimeout(() => console.log(${n}), 2 ** 32);` },
  'sums in functions': { each: (n) => `let t${n} = 0;\nexport async function add${n}(f) {\n  t${n} += await f();\n}` },
  'sums of one total': {
    before: 'let t = 0;',
    each: (n) => `export async function add${n}(f) {\n  t += await f();\n}`,
  },
  'sums in one method': {
    before: 'export class Stats {\n  async add(f) {',
    each: (n) => `    this.n${n} += await f();`,
    after: '  }\n}',
  },
  'returns from try': { each: (n) => `export async function get${n}() {\n  try { return fetch('/'); } catch {}\n}` },
  'late events': { each: (n) => `export async function on${n}(e) {\n  await fetch('/');\n  e.preventDefault();\n}` },
  'late targets in one listener': {
    before: "export async function on(e) {\n  await fetch('/');",
    each: (n) => `  e.currentTarget.add(${n});`,
    after: '}',
  },
  'late handlers': {
    each: (n) =>
      `export async function f${n}() {\n  const p = fetch('/a');\n  await fetch('/b');\n  try { await p; } catch {}\n}`,
  },
  'early emits': {
    before: "import { EventEmitter } from 'node:events';",
    each: (n) => `export class A${n} extends EventEmitter {\n  constructor() { super(); this.emit('ready'); }\n}`,
  },
  spins: {
    each: (n) =>
      `export async function f${n}() {\n  let ok;\n  setTimeout(() => { ok = true; });\n  while (!ok) await null;\n}`,
  },
  fences: { name: 'many.md', each: (n) => `\`\`\`js\nsetTimeout(() => console.log(${n}), 2 ** 32);\n\`\`\`` },
};

/** @param {string[]} args */
function timed(...args) {
  const started = performance.now();
  const { stdout } = spawnSync(looplens, ['check', '--format', 'json', ...args], { maxBuffer: 1 << 28 });
  const seconds = Number(((performance.now() - started) / 1000).toFixed(2));
  return { seconds, findings: JSON.parse(stdout).findings.length };
}

const folder = mkdtempSync(join(tmpdir(), 'fix-all-'));
for (const [shape, { each, before = '', after = '', name = 'many.mjs' }] of Object.entries(SHAPES)) {
  if (!shape.includes(filter)) continue;
  for (const count of counts.length > 0 ? counts.map(Number) : [250, 1000, 4000]) {
    const file = join(folder, name);
    writeFileSync(file, [before, ...Array.from({ length: count }, (_, n) => each(n)), after, ''].join('\n'));
    const [check, fix] = [timed(file), timed('--fix', file)];
    console.log(
      `${shape}: ${check.findings} findings in ${check.seconds} s, all but ${fix.findings} fixed in ${fix.seconds} s`,
    );
  }
}
rmSync(folder, { recursive: true });
